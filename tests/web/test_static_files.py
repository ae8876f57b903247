import io
import re
from pathlib import Path

import pytest
from PIL import Image

import floorman.web
from floorman.web.linking import link
from floorman.web.static_files import STATIC
from tests.serving import Client, Server
from tests.web.club import open_stake


def test_the_table_needs_three_files_of_under_150_kb_that_a_browser_keeps(owner: Client) -> None:
    page = owner.get(f"/table/{open_stake(owner, 'Light')}")
    files = [owner.get(path) for path in re.findall(r'"(/\S+\.(?:js|css))"', page.text)]
    names = [file.url.path.removeprefix(f"{STATIC}/") for file in files]
    assert names == ["table/early-socket.js", "table.css", "table.js"]
    assert not re.search(r"^(import|@import)", "".join(file.text for file in files), re.MULTILINE)
    assert sum(file.num_bytes_downloaded for file in files) < 150_000
    assert all("immutable" in file.headers["cache-control"] for file in files)


@pytest.mark.parametrize("path", ["/static/pages.js", "/static/v-000000000000/pages.js"])
def test_a_file_without_the_current_version_is_asked_for_again(owner: Client, path: str) -> None:
    plain = owner.http.get(path, headers={"Accept-Encoding": "identity"})
    assert plain.headers["cache-control"] == "no-cache"
    assert "content-encoding" not in plain.headers
    assert plain.text == owner.get(f"{STATIC}/pages.js").text
    assert owner.http.get(path, headers={"If-None-Match": plain.headers["etag"]}).status_code == 304


def test_templates_give_the_version_since_a_module_runs_once_for_each_address() -> None:
    templates = Path(floorman.web.__file__).with_name("templates").rglob("*.html")
    assert [path.name for path in templates if '"/static/' in path.read_text()] == []


def test_a_module_is_linked_once_and_before_those_that_import_it() -> None:
    sources = {
        "a/main.js": 'import { one as uno } from "../one.js";\nimport { two } from "./two.js";\n',
        "a/two.js": 'import {\n  one,\n} from "../one.js";\nexport function* two() {}\n',
        "one.js": "/** The first. */\nexport const one = 1;\n",
    }
    linked = link("a/main.js", sources.__getitem__)
    order = re.findall(r'^\$modules\["(.*)"\]', linked, re.MULTILINE)
    assert order == ["one.js", "a/two.js", "a/main.js"]
    assert "{\nconst one = 1;\nreturn { one };" in linked
    assert 'const { one: uno } = $modules["one.js"];' in linked


@pytest.mark.parametrize(
    "source",
    [
        "export let changing = 0;",
        "export default 1;",
        'import * as all from "./other.js";',
        'const later = await import("./other.js");',
        'import { itself } from "./main.js";',
    ],
)
def test_what_linking_would_change_is_refused(source: str) -> None:
    with pytest.raises(ValueError, match=r"main\.js"):
        link("main.js", lambda _: source)


def icon_middles(visitor: Client) -> list[tuple[int, ...]]:
    manifest = visitor.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ("The Test Room", "standalone")
    icons = [Image.open(io.BytesIO(visitor.get(i["src"]).content)) for i in manifest["icons"]]
    assert [(icon.format, *icon.size) for icon in icons] == [("PNG", 192, 192), ("PNG", 512, 512)]
    return [icon.convert("RGB").getpixel((icon.width // 2,) * 2) for icon in icons]


def test_the_manifest_has_the_name_and_the_logo_of_the_room(server: Server, owner: Client) -> None:
    assert all(min(pixel) > 200 for pixel in icon_middles(server.client()))
    picture = io.BytesIO()
    Image.new("RGB", (300, 100), "blue").save(picture, "PNG")
    token = {"csrf_token": owner.csrf_token()}
    owner.http.post("/office/settings/logo", data=token, files={"logo": picture.getvalue()})
    assert all(red < 10 and blue > 245 for red, _, blue in icon_middles(server.client()))
    icon = owner.get("/manifest.webmanifest").json()["icons"][0]["src"]
    assert owner.get(icon.replace("/192.png", "/9000.png")).status_code == 404


def test_the_service_worker_is_the_same_for_everyone(server: Server, owner: Client) -> None:
    script = owner.get("/service-worker.js").text
    assert "The room cannot be reached" in script
    assert script == server.client().get("/service-worker.js").text
