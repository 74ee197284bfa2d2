"""The yardstick: a bare async FastAPI JSON echo."""

from fastapi import FastAPI

app = FastAPI()


@app.post("/echo")
async def echo(body: dict) -> dict:
    return body
