"""A wheel and a git URL must each install outside the checkout, and serve the demo.

The git URL installs the last commit: python -m scripts.check_install
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent


def install(source: str, folder: Path) -> Path:
    """An earlier install's libraries stay, and nothing of Floorman itself."""
    environment = folder / "venv"
    pip = [sys.executable, "-m", "pip", "--python", str(environment), "-q"]
    if environment.exists():
        subprocess.run([*pip, "uninstall", "--yes", "floorman"], check=True, cwd=folder)
    else:
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    pinned = ["--no-compile", "-c", str(ROOT / "requirements.lock")]
    subprocess.run([*pip, "install", *pinned, source], check=True, cwd=folder)
    return environment / "bin" / "floorman"


def serve_demo(floorman: Path, folder: Path) -> None:
    command = [str(floorman), "serve", "--demo", "--data", "room", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = next(
                found[0]
                for line in server.stdout
                if (found := re.search(r"http://127\.0\.0\.1:\d+", line))
            )
            with httpx.Client(base_url=address, trust_env=False) as browser:
                for path in "/healthz", "/static/base.css", "/static/table.js":
                    browser.get(path).raise_for_status()
                if "Play now" not in browser.get("/").text:
                    sys.exit("The front page does not offer the demo.")
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", scratch, str(ROOT)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        [wheel] = Path(scratch).glob("*.whl")
        for name, source in ("wheel", str(wheel)), ("git URL", f"git+{ROOT.as_uri()}"):
            serve_demo(install(source, Path(scratch)), Path(tempfile.mkdtemp(dir=scratch)))
            print(f"The {name} installs and serves the demo.")


if __name__ == "__main__":
    main()
