FROM python:3.11-slim

WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY app app
COPY templates templates
COPY static static
RUN python -m venv /opt/nodule-desk \
    && /opt/nodule-desk/bin/pip install --no-cache-dir -c requirements.lock . \
    && useradd --system --uid 10001 nodule-desk

WORKDIR /
USER 10001
ENV PATH=/opt/nodule-desk/bin:$PATH
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=3s --start-period=5s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["nodule-desk", "serve", "--host", "0.0.0.0"]
