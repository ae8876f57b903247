"""Which row is the header, and what each of its columns holds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from floorman.office.register.words import words_of

Field = Literal[
    "name", "first", "middle", "last", "nickname", "born", "birthplace", "city", "email", "phone",
    "balance",
]  # fmt: skip
HEADER_WITHIN_ROWS = 50

# In order of preference, where a list has two columns for one field.
_HEADINGS: dict[Field, str] = {
    "name": "full name, name, player name, member name, name and surname, first and last name, "
    "real name, customer name, player, member, customer, client, person, nom complet, nom, "
    "nombre completo, nombre, nome, naam, namn, navn, spieler, mitglied, joueur, jugador, "
    "jméno a příjmení, celé jméno, jméno, meno, hráč, imię i nazwisko, gracz, név, фио, имя, "
    "игрок, ім'я, піб, names, players, members",
    "first": "first name, first names, given name, given names, forename, forenames, first, "
    "fname, christian name, vorname, prénom, voornaam, förnamn, křestní jméno, imię, keresztnév",
    "middle": "middle name, middle names, middle, patronymic, отчество",
    "last": "last name, surname, family name, last, lname, nachname, familienname, nom de famille, "
    "apellidos, apellido, cognome, sobrenome, achternaam, efternamn, příjmení, priezvisko, "
    "nazwisko, vezetéknév, фамилия, прізвище",
    "nickname": "nickname, nick, screen name, user name, display name, alias, handle",
    "born": "date of birth, birth date, dob, born, birthday, birth, born on, geburtsdatum, "
    "geburtstag, date de naissance, fecha de nacimiento, data di nascita, data de nascimento, "
    "geboortedatum, datum narození, dátum narodenia, data urodzenia, születési dátum, "
    "дата рождения, дата народження",
    "birthplace": "place of birth, birth place, born in, geburtsort, lieu de naissance, "
    "lugar de nacimiento, místo narození, miejsce urodzenia, место рождения",
    "city": "city, town, home town, town/city, city/town, stadt, wohnort, ort, ville, ciudad, "
    "città, cidade, woonplaats, město, obec, miasto, város, город, місто",
    "email": "email, email address, mail, courriel, correo, почта, эл. почта, электронная почта",
    "phone": "phone, phone number, mobile, mobile phone, mobile number, telephone, tel, cell, "
    "telephone number, cell phone, phone no, telefon, teléfono, telefoon, mobil, handy, телефон",
    "balance": "opening balance, balance, account balance, starting balance, saldo, guthaben, "
    "solde, zůstatek, баланс",
}
_BY_HEADING = {
    "".join(words_of(heading)): (field, rank)
    for field, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}
_NAMING: set[Field] = {"name", "first", "last", "nickname"}


class Header(Struct, frozen=True):
    index: int
    """Among the rows."""
    cells: Sequence[str]
    columns: dict[Field, int]

    @property
    def unused(self) -> list[str]:
        used = self.columns.values()
        return [cell for column, cell in enumerate(self.cells) if cell and column not in used]


def find_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """The row that names most fields. Of "Members" above "Name", the first is a title."""
    best, best_fit = None, (0, 0)
    for index, cells in enumerate(rows[:HEADER_WITHIN_ROWS]):
        known = sorted(
            (found[1], column, found[0])
            for column, cell in enumerate(cells)
            if len(cell) < 60 and (found := _heading(cell))
        )
        columns = {field: column for _, column, field in reversed(known)}
        if columns.keys() & _NAMING and (fit := (len(columns), -known[0][0])) > best_fit:
            best, best_fit = Header(index, cells, columns), fit
    return best


@lru_cache(maxsize=1024)
def _heading(cell: str) -> tuple[Field, int] | None:
    """A remark in brackets, as in "Balance (EUR)", is no part of it."""
    return _BY_HEADING.get("".join(words_of(cell.replace("[", "(").partition("(")[0])))
