import subprocess
import sys
import zipfile
from pathlib import Path

import httpx2

from app.examples.cases import case, nodule, solid
from tests.serving import serving


def test_the_wheel_serves_the_page_and_scores_a_case_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    start = f"import app.cli; assert app.cli.__file__.startswith({str(tmp_path.resolve())!r}); app.cli.main()"
    with serving(sys.executable, "-c", start, "serve", cwd=tmp_path) as (address, _):
        assert "Nodule 1" in httpx2.get(address).text
        assert "--accent" in httpx2.get(address + "static/base.css").text
        body = httpx2.post(address + "api/v1/assess", json=case(nodule(solid(600)))).json()
    assert body["pathways"]["ukls"]["action"] == "refer"
