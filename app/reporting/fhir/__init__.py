"""A Summary as FHIR R4. The structure is valid R4; no profile, such as UK Core, is claimed."""
