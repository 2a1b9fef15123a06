"""Times of every type and spelling become exact moments, as Python's datetime counts them."""

import random
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta, timezone
from fractions import Fraction
from types import SimpleNamespace

import pytest

from assoc_orchestrator import AssocError
from assoc_orchestrator.runtime.driver import Driver, Watcher
from assoc_orchestrator.runtime.templates import load_macros

DAY = 86_400_000_000
DURATIONS = ["min_gap", "max_gap", "window", "same"]
TYPES = {
    "spark": {"text": "string", "timestamp": "timestamp_ntz", "timestamptz": "timestamp"},
    "postgres": {"double": "float8"},
    "trino": {
        "text": "varchar",
        "timestamp": "timestamp(6)",
        "timestamptz": "timestamp(6) with time zone",
    },
    "bigquery": {
        "text": "string",
        "double": "float64",
        "timestamp": "datetime",
        "timestamptz": "timestamp",
    },
}


def read(engine, texts, sql_type="text", **settings):
    """The stage's result, with the `moments` of these texts, cast to a type, in their order."""
    table = engine.load(["place", "spelled"], list(enumerate(texts)))
    value = f"cast(spelled as {TYPES.get(engine.name, {}).get(sql_type, sql_type)})"
    with closing(Driver(engine.opened(), Watcher())) as driver:
        times = start(driver, f"(select distinct {value} as time_value from {table})", settings)
        rows = driver.read(
            f"select moment from {table} inner join {times['table']} on time_value = {value}"
            " order by place"
        )
    return SimpleNamespace(moments=[row["moment"] for row in rows], **times)


def start(driver, values, settings):
    return driver.carry_out(
        driver.assoc.times_stage,
        time_values=values,
        time_column=driver.columns(values)[0] | {"name": "at"},
        settings=dict.fromkeys([*DURATIONS, "date_order", "decimal_mark"]) | settings,
    )


def moment(time):
    time = datetime.fromisoformat(time) if isinstance(time, str) else time
    since = time.replace(tzinfo=time.tzinfo or UTC) - datetime(1970, 1, 1, tzinfo=UTC)
    return since // timedelta(microseconds=1)


@contextmanager
def in_new_york(engine):
    if engine.name == "bigquery":
        with engine.connection.in_zone("America/New_York"):
            yield
        return
    with closing(Driver(engine.opened(), Watcher())) as driver:
        driver.execute("set time zone 'America/New_York'")
        try:
            yield
        finally:
            driver.execute("set time zone 'UTC'")


SPELLINGS = {
    "2024-01-05": "2024-01-05",
    "0001-01-01": "0001-01-01",
    "9999-12-31 23:59:59.999999": "9999-12-31 23:59:59.999999",
    "2000-02-29T08:26:07Z": "2000-02-29 08:26:07",
    "2024-01-05T08:26:07.123456789-03:30": "2024-01-05 08:26:07.123456-03:30",
    "2024-01-05 08:26:07+01": "2024-01-05 08:26:07+01:00",
    "2024-01-05t08:26z": "2024-01-05 08:26",
    " 2024-01-05  08:26:07,5 +0545 ": "2024-01-05 08:26:07.5+05:45",
    "2024-01-05 08:26:07 UTC": "2024-01-05 08:26:07",
    "2024/1/5": "2024-01-05",
    "20240105": "2024-01-05",
    "1/5/2024 8:26": "2024-05-01 08:26",
    "25.1.2024": "2024-01-25",
    "5. 1. 2024": "2024-01-05",
    "5-1-68 12:05 AM": "2068-01-05 00:05",
    "5/1/69, 12:05:09\u202fp.m.": "1969-01-05 12:05:09",
    "5 Jan 2024 8pm": "2024-01-05 20:00",
    "Jan 5, 2024": "2024-01-05",
    "Sept. 3rd, 2024 at 1:02 PM": "2024-09-03 13:02",
    "22nd August 2024": "2024-08-22",
    "05JAN2024": "2024-01-05",
    "05JAN24:10:00:00.25": "2024-01-05 10:00:00.25",
    "05JAN2024:10:00:00": "2024-01-05 10:00",
    "05-Jan-24": "2024-01-05",
    "2024-Mar-05": "2024-03-05",
    "Fri, 05 Jan 2024 10:00:00 GMT": "2024-01-05 10:00",
    "Wednesday, May 1, 2024": "2024-05-01",
    "05/Jan/2024:10:00:00 -0700": "2024-01-05 10:00-07:00",
}


@pytest.mark.every_engine
def test_spellings_and_types_whatever_the_sessions_zone(engine):
    # New York's clocks skipped the first of these.
    stamps = ["2024-03-10 02:30:00.000001", "1969-12-31 23:59:59.5"]
    with in_new_york(engine):
        assert read(engine, SPELLINGS).moments == list(map(moment, SPELLINGS.values()))
        for sql_type, texts in {
            "date": ["2024-03-10", "1899-12-31"],
            "timestamp": stamps,
            "timestamptz": [stamp + "+02:00" for stamp in stamps],
        }.items():
            found = read(engine, texts, sql_type)
            assert found.moments == list(map(moment, texts))
            assert (found.unit, found.scale) == ("days", DAY)
    assert read(engine, ["0.1", "1e-5", "-3e10"], "double").moments == [10**4, 1, -3 * 10**15]
    assert read(engine, ["1.000,25", "3"]).moments == [100_025, 300]
    assert read(engine, ["20240229"], "integer").moments == [moment("2024-02-29")]


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%dT%H:%M:%S.%f%z",
        "%Y-%m-%d %H:%M:%S",
        "%m/%d/%Y %I:%M %p",
        "%d.%m.%y %H:%M",
        "%a, %d %b %Y %H:%M:%S %z",
        "%A %B %d, %Y",
        "%d%b%Y:%H:%M:%S",
        "%Y%m%d",
    ],
)
def test_random_times_match_strptime(engine, form):
    chance = random.Random(form)
    texts = [
        datetime.fromtimestamp(
            chance.uniform(-2e9, 4e9), timezone(timedelta(minutes=15 * chance.randint(-48, 56)))
        ).strftime(form)
        for _ in range(300)
    ]
    assert read(engine, texts).moments == [moment(datetime.strptime(t, form)) for t in texts]


@pytest.mark.parametrize(
    ("texts", "order", "first"),
    [
        (["1/5/2024", "1/13/2024"], None, "2024-01-05"),
        (["1/5/2024", "13/1/2024"], None, "2024-05-01"),
        (["1/5/24", "25/12/24"], None, "2024-05-01"),
        (["2/2/2024", "2024-01-05"], None, "2024-02-02"),
        (["99/1/5", "99/1/31"], None, "1999-01-05"),
        (["1/5/2024"], "mdy", "2024-01-05"),
        (["1/5/2024"], "dmy", "2024-05-01"),
        (["24/01/05"], "ymd", "2024-01-05"),
        (["24-Jan-05", "Jan 24, 05"], "ymd", "2024-01-05"),
        (["2024-01-05", "5 Feb 2024"], "mdy", "2024-01-05"),
    ],
)
def test_the_whole_column_decides_the_order(engine, texts, order, first):
    assert read(engine, texts, date_order=order).moments[0] == moment(first)


@pytest.mark.parametrize(
    ("sql_type", "texts", "scale"),
    [
        ("bigint", ["9007199254740993", "-1700000000000000001"], 1),
        ("bigint", ["9100000000000000001", "9100000000000000002"], 1),
        ("text", ["9007199254740993", " +007 ", "1.0"], 1),
        ("text", ["1.5E3", "25e-3", ".5", "-2."], 1000),
        ("text", ["1700000000.123456", "1700000000.1"], 10**6),
        ("double", ["0.1", "0.3", "1e15"], 10),
        ("double", ["1e-18", "0.5"], 10**18),
        ("real", ["0.1", "0.3", "16.25"], 100),
        ("decimal(38, 10)", ["0.10", "12345678901234567.8"], 10),
        ("integer", ["20240105", "20240230"], 1),
        ("integer", ["10000101", "10000102"], 1),
    ],
)
def test_numbers_are_exact(engine, sql_type, texts, scale):
    found = read(engine, texts, sql_type)
    assert (found.unit, found.scale) == (None, scale)
    assert found.moments == [Fraction(text) * scale for text in texts]


def test_digits_beyond_the_eighteenth_are_rounded(engine):
    found = read(engine, ["1000", repr(2 / 3)], "double")
    assert found.moments == [10**17, 66_666_666_666_667]


def test_decimal_mark_settles_numbers(engine):
    assert read(engine, ["1.500"], decimal_mark=",").moments == [1500]
    assert read(engine, ["1.500"], decimal_mark=".").moments == [15]


@pytest.mark.parametrize("sql_type", ["integer", "double", "text"])
@pytest.mark.parametrize("settings", [{}, {"max_gap": "1d"}, {"same": "1", "date_order": "ymd"}])
def test_eight_digits_are_dates(engine, sql_type, settings):
    found = read(engine, ["20240131", "20240201"], sql_type, **settings)
    assert found.moments == [moment("2024-01-31"), moment("2024-02-01")]


@pytest.mark.parametrize(
    ("sql_type", "text", "given", "spans"),
    [
        ("double", "0.1", ["0.2", "0.3", "1e1", None], [2, 3, 100, None]),
        ("integer", "1", ["1.2", "1.7", "1e30", "0.9"], [2, 1, 2**62, 0]),
        ("date", "2024-01-05", ["1", "36 Hours", "2w", "0"], [DAY, DAY * 3 // 2, DAY * 14, 0]),
        ("timestamp", "2024-01-05 00:00:00", [None, "7", None, None], [None, DAY * 7, None, None]),
        ("text", "2024-01-05 8:26", ["1e-7s", ".1s", "1 min", "0"], [1, 10**5, 6 * 10**7, 0]),
    ],
)
def test_spans_keep_inclusive_bounds(engine, sql_type, text, given, spans):
    found = read(engine, [text], sql_type, **dict(zip(DURATIONS, given, strict=True)))
    assert found.spans == dict(zip(DURATIONS, spans, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        *("2023-02-29", "1900-02-29", "2024-13-01", "0000-01-01", "2024-01-05 24:00:00", "soon"),
        *("31/31/2024", "5 Jam 2024", "1/25/202", "2024-13", "Jan 5 10:15:00", "1/25/20245"),
        *("1/25/2024 13:00 PM", "1/25/2024 8:60", "2024-01-05 08:00:00 EST", "1/25/2024 8", "17"),
    ],
)
def test_an_unreadable_value_is_quoted(engine, text):
    with pytest.raises(AssocError, match=f'at has "{text}", which cannot be read'):
        read(engine, ["2024-01-05", text])


@pytest.mark.parametrize(
    ("sql_type", "texts", "settings", "message"),
    [
        (
            "text",
            ["1/1/2024", "1/5/2024"],
            {},
            '"1/5/2024", which is ambi.*`date_order` dmy or mdy',
        ),
        ("text", ["24/01/05", "24/01/31"], {}, "`date_order` dmy or ymd"),
        ("text", ["13/1/2024", "1/13/2024"], {}, '"1/13/2024".* day first, and "13/1/2024"'),
        ("text", ["31/2/24", "1/3/24"], {}, '"31/2/24".* day first, nor with the month'),
        ("text", ["13/1/2024"], {"date_order": "mdy"}, '"13/1/2024".*`date_order` mdy'),
        ("text", ["1", "2", "n/a"], {}, '"n/a"'),
        ("text", ["1.500"], {}, "`decimal_mark`"),
        ("text", ["1", "1e999"], {}, '"1e999", which is out of range'),
        ("text", ["1", "9223372036854775808"], {}, "out of range"),
        ("double", ["1", "Infinity"], {}, "out of range"),
        ("double", ["1e-30", "2e-30"], {}, "more than 18 digits"),
        ("bigint", ["-5" + "0" * 18, "5" + "0" * 18], {}, "more than 18 digits"),
        ("timestamp", ["1960-01-05 08:26:00"], {"window": "7"}, "`window` needs a unit"),
        ("text", ["2024-01-05 08:26:00"], {"same": "7"}, "`same` needs a unit"),
        ("integer", ["5"], {"max_gap": "7d"}, "`max_gap` without a unit"),
        ("integer", ["5"], {"date_order": "dmy"}, "leave out `date_order`"),
        ("integer", ["20240105", "20240230"], {"max_gap": "7d"}, '"20240230"'),
        ("integer", ["20240105"], {"max_gap": "7"}, '"20240105".* write 7d or give `date_order`'),
        ("date", ["2024-01-05"], {"min_gap": "2", "max_gap": "47h"}, "above the `max_gap`"),
    ],
)
def test_refusals_name_the_fix(engine, sql_type, texts, settings, message):
    before = engine.tables()
    with pytest.raises(AssocError, match=message):
        read(engine, texts, sql_type, **settings)
    assert len(engine.tables() - before) == 1


@pytest.mark.parametrize("name", ["duck", "postgres"])
@pytest.mark.parametrize(
    ("sql_type", "text", "message"),
    [
        ("date", "infinity", '"infinity", which is no point in time'),
        ("time", "08:26:00", "`time` must name a column of numbers, dates"),
    ],
)
def test_refusals_of_values_that_spark_cannot_hold(request, name, sql_type, text, message):
    test_refusals_name_the_fix(request.getfixturevalue(name), sql_type, [text], {}, message)


@pytest.mark.parametrize("value", [0, 7, 0.5, 1e-05, "7d", " 1.5 Hours ", "90MIN", "2 weeks"])
def test_a_duration_is_kept_as_text(value):
    assert load_macros("duckdb").checked_duration("window", value) == str(value).strip()


@pytest.mark.parametrize(
    ("value", "message"),
    [("5m", "write 5min"), ("2 Months", "give days"), ("1y", "give days")]
    + [
        (value, "must be a number of at least 0")
        for value in (-1, "", "d", "1h30min", "1,5", "1e", "1e2.5", "²", True, float("nan"), "3 ms")
    ],
)
def test_a_wrong_duration_is_refused(value, message):
    with pytest.raises(AssocError, match=f"`window`.*{message}"):
        load_macros("duckdb").checked_duration("window", value)
