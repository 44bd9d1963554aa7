import json

import pytest

from tests.fit.garments import SAMPLES
from tests.scanning import PICTURES, STATED
from tests.shop import PARTICIPANT


def flags(answers):
    return [word for name, value in answers.items() for word in (f"--{name}", value)]


def test_the_table_leads_with_the_sentence_and_lists_every_size(easefit):
    lines = easefit("recommend", "jacket-a", *flags(PARTICIPANT)).out.splitlines()
    assert lines[0] == "M fits at the bust, waist and shoulders; L would be loose at the bust."
    assert [line.split()[:3] for line in lines[3:5]] == [["M", "87%", "2.99"], ["L", "8%", "12.10"]]
    assert lines[11].endswith("does not close")


def test_the_command_and_the_api_answer_alike(easefit, shop, tmp_path):
    bodies = [
        PARTICIPANT,
        {"height": "5'6\"", "weight": "130lb", "bra": "34C"},
        {"sex": "male", "chest": 99, "age": 50},
    ]
    for body in bodies:
        assert (
            shop.recommend(body=body).items()
            >= easefit("recommend", "jacket-a", *flags(body), "--json").json.items()
        )


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (("recommend", "jacket-a", "--bust", "34"), '"34in"'),
        (("recommend", "jacket-a", "--waist", "-70"), "waist"),
        (("recommend", "jacket-a", "--height", "nan"), "height"),
        (("recommend", "jacket-a", "--sex", "x", "--height", "170"), "sex"),
        (("recommend", "jacket-a"), "height"),
        (("recommend", "jacket-c", "--bust", "90"), "jacket-c"),
        (("recommend", SAMPLES, "--bust", "90"), "directory"),
        (("recommend", SAMPLES / "unlabelled.csv", "--bust", "90"), "--kind"),
        (("recommend", "jacket-a", "--bust", "90", "--stretch", "nan"), "stretch"),
        (("recommend", "jacket-a", "--bodies", "gone.csv"), "gone.csv"),
        (("recommend", "jacket-a", "--owns", "jacket-b", "XS"), "--owns"),
        (("body", "--age", "10", "--height", "140"), "child"),
        (("body", "--front", PICTURES / "person.json"), "not_an_image"),
        (("body", "--side-mask", PICTURES / "side-mask.png"), "front"),
        (("body", "--girth", "1"), "--girth"),
        (("store", "create", "x", "--url", "http://shop.example"), "https"),
        ((), "COMMAND"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_it(easefit, words, named):
    ran = easefit(*words)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert named in ran.err


@pytest.mark.parametrize(
    "text",
    [
        "id,sex,height,weight\n1,female,165.1,60.5\n2,female,66,60\n3,male,177.8,\n",
        "Fans\r\n\r\nID;Gender;Height (in);Weight (kg)\r\n1;F;65;60,5\r\n;;;\r\n2;F;26;60\r\n3;M;70;n/a\r\n",
    ],
)
def test_bodies_gives_one_line_a_row_and_goes_on_after_a_bad_one(easefit, tmp_path, text):
    (tmp_path / "people.csv").write_bytes(text.encode())
    ran = easefit("recommend", "jacket-a", "--bodies", tmp_path / "people.csv")
    first, bad, last = map(json.loads, ran.out.splitlines())
    assert (
        first
        == easefit(
            "recommend", "jacket-a", "--sex", "female", "--height", 165.1, "--weight", 60.5, "--json"
        ).json
    )
    assert last == easefit("recommend", "jacket-a", "--sex", "male", "--height", 177.8, "--json").json
    assert bad["error"]["code"] == "invalid_field" and "height" in bad["error"]["message"]
    assert ran.status == 0 and "ignored: id" in ran.err.lower()


def test_pictures_in_a_file_of_bodies_are_found_beside_it(easefit, tmp_path):
    for view in ("front", "side"):
        (tmp_path / f"{view}.png").write_bytes((PICTURES / f"{view}-mask.png").read_bytes())
    row = ",".join(map(str, STATED.values()))
    (tmp_path / "people.csv").write_text(
        f"sex,height,weight,front_mask,side_mask\n{row},front.png,side.png\n{row},gone.png,\n"
    )
    seen, missing = map(json.loads, easefit("body", "--bodies", tmp_path / "people.csv").out.splitlines())
    assert (
        seen["measurements"]["hip"]["sd"]
        < easefit("body", *flags(STATED), "--json").json["measurements"]["hip"]["sd"]
    )
    assert missing["error"]["code"] == "unreadable_file"


def test_body_shows_measurements_with_intervals_and_a_shape(easefit):
    out = easefit(
        "body", "--front", PICTURES / "front.jpg", "--side", PICTURES / "side.jpg", *flags(STATED)
    ).out
    assert "waist_navel" in out and "Shape: " in out
    assert "The photos narrowed bust from ±" in out


def test_body_says_when_the_shape_is_between_two(easefit):
    out = easefit("body", "--sex", "female", "--height", "172", "--weight", "58").out
    assert "Shape: between hourglass and rectangle (hourglass " in out and "photos" not in out


def test_chart_shows_json_that_reads_back(easefit, tmp_path):
    (tmp_path / "own.json").write_text(easefit("chart", "show", "jacket-b", "--json").out)
    body = flags(PARTICIPANT)
    assert easefit("recommend", tmp_path / "own.json", *body) == easefit("recommend", "jacket-b", *body)
    assert "up to 94" in easefit("chart", "show", SAMPLES / "open-ended.csv").out


def test_a_store_is_created_and_its_keys_rotated(easefit, stack):
    made = easefit("store", "create", "by-command", "--origin", "https://a.example", "--url", stack.url).json
    rotated = easefit("store", "rotate", "by-command", "--only", "secret", "--url", stack.url).json
    assert (
        rotated["publishable_key"] == made["publishable_key"] and rotated["secret_key"] != made["secret_key"]
    )
    assert easefit("store", "rotate", "nobody", "--url", stack.url).status == 2


@pytest.mark.parametrize("text", ["nan", "NaN", "inf", "n/a", "none", "-", "", " "])
@pytest.mark.parametrize("option", ["bust", "weight", "age", "sex", "bra", "belly", "front"])
def test_an_option_that_holds_no_value_is_refused(easefit, option, text):
    ran = easefit("recommend", "jacket-a", "--height", "169", "--waist", "73", f"--{option}={text}")
    assert (ran.status, ran.out) == (2, "") and option in ran.err


def test_a_heic_is_refused_by_its_content_and_not_its_name(easefit, tmp_path):
    (heic := tmp_path / "a.jpg").write_bytes((PICTURES / "front.heic").read_bytes())
    (jpeg := tmp_path / "b.HEIC").write_bytes((PICTURES / "front.jpg").read_bytes())
    refused = easefit("body", "--front", heic)
    assert refused.status == 2 and "heic_not_supported" in refused.err and "JPEG" in refused.err
    assert easefit("body", "--front", jpeg).status == 0


def test_the_upper_arm_is_shown_in_a_chart_and_taken_from_an_option_or_a_file(easefit, tmp_path):
    chart, bodies = tmp_path / "chart.csv", tmp_path / "bodies.csv"
    chart.write_text("Body measurements (cm)\nSize,Bust,Bicep\nS,84-90,25-27\nM,90-96,27-29\nL,96-102,29-32")
    bodies.write_text("bust,bicep (in)\n95,12.5\n")
    assert "Body upper arm" in easefit("chart", "show", chart).out
    assert easefit("recommend", chart, "--bust", 95, "--upper-arm", 28, "--json").json["size"] == "M"
    assert easefit("recommend", chart, "--bodies", bodies).json["size"] == "L"
