"""What the name of a time zone means, where it follows a time or fills a column."""

import functools
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

Zone = str | timedelta  # A name of the tz database, or an offset from UTC.

# The abbreviations that Java, JavaScript and the tz database print, with their hours from UTC and
# a place that uses them. Where one has several meanings, the commonest is first.
_USES = {
    "America/New_York": "EST -5 EDT -4",
    "America/Chicago": "CST -6 CDT -5",
    "America/Denver": "MST -7 MDT -6",
    "America/Los_Angeles": "PST -8 PDT -7",
    "America/Anchorage": "AKST -9 AKDT -8",
    "Pacific/Honolulu": "HST -10",
    "America/Halifax": "AST -4 ADT -3",
    "America/St_Johns": "NST -3.5 NDT -2.5",
    "America/Sao_Paulo": "BRT -3 BRST -2",
    "America/Argentina/Buenos_Aires": "ART -3",
    "America/Santiago": "CLT -4 CLST -3",
    "America/Bogota": "COT -5",
    "America/Lima": "PET -5",
    "Europe/London": "GMT 0 BST 1",
    "Europe/Lisbon": "WET 0 WEST 1",
    "Europe/Paris": "CET 1 CEST 2",
    "Europe/Athens": "EET 2 EEST 3",
    "Europe/Moscow": "MSK 3",
    "Europe/Istanbul": "TRT 3",
    "Africa/Lagos": "WAT 1",
    "Africa/Maputo": "CAT 2",
    "Africa/Johannesburg": "SAST 2",
    "Africa/Nairobi": "EAT 3",
    "Asia/Kolkata": "IST 5.5",
    "Europe/Dublin": "IST 1",
    "Asia/Jerusalem": "IST 2 IDT 3",
    "Asia/Riyadh": "AST 3",
    "Asia/Dubai": "GST 4",
    "Asia/Karachi": "PKT 5",
    "Asia/Bangkok": "ICT 7",
    "Asia/Jakarta": "WIB 7",
    "Asia/Shanghai": "CST 8",
    "Asia/Hong_Kong": "HKT 8",
    "Asia/Singapore": "SGT 8",
    "Asia/Kuala_Lumpur": "MYT 8",
    "Asia/Manila": "PST 8 PHT 8",
    "Asia/Seoul": "KST 9",
    "Asia/Tokyo": "JST 9",
    "Australia/Perth": "AWST 8",
    "Australia/Adelaide": "ACST 9.5 ACDT 10.5",
    "Australia/Sydney": "AEST 10 AEDT 11",
    "Pacific/Auckland": "NZST 12 NZDT 13",
}
# pandas reads +0530 as the number 530.
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-]?)(\d\d??):?([0-5]\d)?(?:\.0)?")
_ABBREVIATION = re.compile(r"[A-Z]{2,4}T")


@functools.lru_cache(maxsize=1024)
def zone_of(name: str, timezone: str) -> Zone | None:
    """What `name` means in a study whose zone is `timezone`, or None if that leaves a doubt."""
    if name.upper() in ("UTC", "Z"):
        return timedelta()
    if (offset := _OFFSET.fullmatch(name)) and int(offset[2]) <= 14:
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return -size if offset[1] == "-" else size
    if "/" in name:
        return name if name in _places() else None
    seasons = [datetime(2024, month, 1, tzinfo=ZoneInfo(timezone)) for month in (1, 7)]
    own = [season.utcoffset() for season in seasons if season.tzname() == name]
    known = list(_meanings(name).values())
    if len(known) > 1:
        known = [size for size in known if size in (season.utcoffset() for season in seasons)]
    elif not known and timezone != "UTC" and _ABBREVIATION.fullmatch(name):
        return own[0] if own else timezone
    return next(iter([*own, *known]), None)


def is_zone(name: str) -> bool:
    """Whether a cell names a zone, even one that is in doubt."""
    return zone_of(name, "UTC") is not None or bool(_ABBREVIATION.fullmatch(name))


def zone_advice(name: str) -> str:
    if places := list(_meanings(name)):
        return (
            f"{name} is the name of several zones. Set `timezone: {places[0]}` if that is the one, "
            f"or else {' or '.join(places[1:])}."
        )
    if _ABBREVIATION.fullmatch(name):
        return f"Set `timezone` to the place that {name} stands for, such as Europe/Paris."
    return f"Take {name!r} out of the times, and set `timezone` to the place that it stands for."


def _meanings(name: str) -> dict[str, timedelta]:
    return {
        place: timedelta(hours=float(hours))
        for place, uses in _USES.items()
        for known, hours in re.findall(r"(\w+) (\S+)", uses)
        if known == name
    }


_places = functools.cache(available_timezones)
