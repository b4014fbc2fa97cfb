import pytest

from gokin.errors import InputError
from gokin.loader.categories.files import read_categories
from tests.loader.samples import OBO, upload, workbook

A, B, C = "GO:0000001", "GO:0000002", "GO:0000003"


@pytest.mark.parametrize(
    "source",
    [
        upload(f"# mine\n-Cell death\n{A}\ngo:0000002 # a note, on {C}\n\n-Repair\n{C}\n"),
        upload(f"Cell death\t{A}\nRepair\t{C}\nCell death\t{B}\nCell death\t{A}\n"),
        upload(f'My categories,\n,\nCategory,GO ids\nCell death,"{A}, {B}"\nRepair,{C}\n'),
        upload(f"term;name;category\n{A};x;Cell death\n{B};y;Cell death\n{C};z;Repair\n"),
        upload(f"Cell death\t{A}\t{B}\nRepair\t{C}\n", packed=True),
        upload(f"Cell death {A} {B}\nRepair {C}\n"),
        upload(f"Cell death: {A}, {B}\nRepair: {C}\n"),
        workbook([["Cell death", "Repair"], [A, C], [B]]),
    ],
)
def test_every_form_gives_the_same_categories(source):
    assert read_categories(source) == {"Cell death": [A, B], "Repair": [C]}


def test_a_name_keeps_its_punctuation():
    text = f"-Growth, 1,3-glucan; more\n{A}\n"
    assert read_categories(upload(text)) == {"Growth, 1,3-glucan; more": [A]}


def test_a_slim_keeps_its_roots_and_obsolete_terms():
    assert read_categories(upload(OBO)) == {
        "biological_process": ["GO:0008150"],
        "molecular_function": ["GO:0003674"],
        "lower, second": [B],
        "upper": [A],
        "obsolete third": [C],
    }


def test_a_list_of_terms_gives_a_category_for_each():
    assert read_categories(upload(f"{A}\n{B} second\n")) == {A: [A], "second": [B]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{A}\n-Late\n{B}\n", "line 1: .*before the first"),
        (f"-Empty\n-Full\n{A}\n", "line 1: .*'Empty' has no GO ids"),
        (f"-One\n{A}\napoptosis\n", "line 3: expected a GO id"),
        (f"One\t{A}\nTwo\tGO:00000012\n", "line 2: .*seven digits"),
        (f"One\t{A}\n\t{B}\n", "line 2: .*name is empty"),
        ("TP53\nATM\n", "line 1: there is no GO id"),
    ],
)
def test_a_bad_file_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read_categories(upload(text))
