"""The member pages, against a running room."""

import base64
import io
import re

from PIL import Image

from floorman.cli import run
from tests.serving import Client, Server
from tests.web.club import deposit, field_at_fault, links, open_stake, value_of, words
from tests.web.staff import hire, id_of

LIST = "Jméno;Datum narození;Zůstatek\nJiří Dvořák;03/04/1975;12,50\nJiří Dvořák;1988-11-15;\n=1+1"


def upload(client: Client, path: str, files: dict, **fields: object):
    return client.http.post(path, data={"csrf_token": client.csrf_token()} | fields, files=files)


def walk_in(desk: Client, name: str, **fields: str) -> str:
    return desk.post("/office/members/new", full_name=name, **fields).headers["location"]


def test_a_list_is_previewed_confirmed_found_and_exported(
    server: Server, owner: Client, tmp_path, capsys
) -> None:
    preview = upload(owner, "/office/members/import", {"list": ("a.csv", LIST.encode("cp1250"))})
    assert "2 Jiří Dvořák The date “03/04/1975” is ambiguous" in words(preview)
    assert owner.api("members?q=dvorak") == []
    chosen = {"upload": value_of(preview, "upload"), "dates": "day-first"}
    assert "To add 3 Refused 0" in words(owner.post("/office/members/import", **chosen))
    assert "Plays as Jiří Dvořák 2" in words(owner.post("/office/members/import/confirm", **chosen))
    assert owner.post("/office/members/import/confirm", **chosen).status_code == 409
    first, second = owner.api("members?q=dvorak")
    assert value_of(owner.get(f"/office/members/{first['id']}"), "born") == "1975-04-03"
    assert second["name"] == "Jiří Dvořák 2"
    assert f"/office/members/{second['id']}" in links(owner.get("/office/members?q=jir"), "/o")
    assert "€12.50" in words(owner.get(f"/office/cashier/{first['id']}"))
    assert ",'=1+1,'=1+1," in owner.post("/office/members/export", kind="csv").text
    for kind in "csv", "xlsx":
        file = tmp_path / kind
        file.write_bytes(owner.post("/office/members/export", kind=kind).content)
        assert run(["members", "import", str(file), "--data", str(server.data)]) == 0
        printed = capsys.readouterr().out
        assert printed.count("already a member") == printed.count("Row ") >= 4
        assert "Added 0 members" in printed


def test_a_form_keeps_what_was_typed_and_leads_back(server: Server, owner: Client) -> None:
    page = walk_in(owner, "Wanda Walker", phone="0170 5550101")
    again = owner.post("/office/members/new", full_name="wanda walker", city="Cork")
    assert (again.status_code, value_of(again, "city")) == (409, "Cork")
    assert walk_in(owner, "wanda walker", another_person="on", next="/desk?m=")[:8] == "/desk?m="
    refused = owner.post(f"{page}/details", full_name="W W", born="soon", next="/desk")
    assert (field_at_fault(refused), value_of(refused, "full_name")) == ("born", "W W")
    assert value_of(refused, "next") == "/desk"
    assert (
        owner.post(f"{page}/consents", filming="yes", next="/desk").headers["location"] == "/desk"
    )
    owner.post(f"{page}/sponsor", event=owner.open_tournament(name="Main"), brand="<Acme>")
    shown = words(owner.get(page))
    assert "Agrees Refuses Recorded by Olive" in shown
    assert "<Acme> in Main" in shown
    moderator = hire(server, owner, "Mo", "moderator")
    assert not any("5550101" in moderator.get(path).text for path in (page, "/office/members"))


def test_mem_6_a_document_is_sealed_redrawn_and_logged_when_seen(
    server: Server, owner: Client
) -> None:
    clerk, page = hire(server, owner, "Clerk", "cashier"), walk_in(owner, "Ida Papers")
    scan = io.BytesIO()
    Image.new("RGB", (3600, 200), "navy").save(scan, "JPEG", comment=b"hidden remark")
    fields = {"member": page.rpartition("/")[2], "kind": "passport", "number": "ZX99887766"}
    path = "/office/members/documents"
    refused = upload(clerk, path, {"scan": ("a.jpg", b"<svg>")}, **fields)
    assert (field_at_fault(refused), value_of(refused, "number")) == ("scan", "ZX99887766")
    assert upload(clerk, path, {"scan": ("a.jpg", scan.getvalue())}, **fields).status_code == 303
    listed = clerk.get(page).text
    assert "ZX99887766" not in listed
    [document] = re.findall(rf'action="({path}/\d+)/view"', listed)
    shown = clerk.post(f"{document}/view")
    picture = base64.b64decode(re.findall(r'base64,([^"]+)', shown.text)[0])
    assert ("ZX99887766" in shown.text, shown.headers["cache-control"]) == (True, "no-store")
    assert Image.open(io.BytesIO(picture)).size == (1800, 100)
    assert b"hidden remark" not in picture
    stored = server.stored()
    assert b"Ida Papers" in stored
    assert not any(secret in stored for secret in (b"ZX99887766", picture[-40:]))
    assert re.search(r"Clerk .* Viewed: Ida Papers Document \d+", words(owner.get(f"{path}/log")))
    assert "must be kept until" in words(clerk.post(f"{document}/erase"))
    clerk.post(f"{document}/false", answer="false")
    assert "Cannot enter a live event" in words(clerk.get(page))


def test_mem_10_a_relative_sits_for_money_only_once_approved(server: Server, owner: Client) -> None:
    socket = server.member("Niece").socket()
    page = f"/office/members/{id_of(owner, 'Niece')}"
    deposit(owner, "Niece", "500")
    money, play = open_stake(owner, "Money"), open_stake(owner, "Play", book="play")
    owner.post(f"{page}/tie", tie="relative")
    assert "MEM-10" in socket.command(money, "sit", amount=200_00)["reason"]
    assert "MEM-10" in socket.command(f"{owner.open_tournament()}-0", "register")["reason"]
    socket.do(play, "sit", amount=200)
    owner.post(f"{page}/tie", tie="relative", approved="on")
    socket.do(money, "sit", amount=200_00)
