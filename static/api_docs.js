// With no validator URL, Swagger UI calls no other host.
SwaggerUIBundle({ url: new URL("openapi.json", location).href, dom_id: "#api-docs", validatorUrl: null });
