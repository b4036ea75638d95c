"""Chats, meetings and threads hold what was said, and all of it."""

import json

import pytest

import snc_search
from snc_search.corpus.loading import load
from tests.support import saved

SAID = ["The trees give shade.", "They do: in summer.", "And the roofs?", "They stay hot."]


def conversation(template):
    turns = zip(["Ada Example", "Speaker 2"] * 2, SAID, strict=True)
    return "".join(template.format(name=name, n=number, said=said) for number, (name, said) in enumerate(turns))


def texts_in(source):
    return [each.text for each in load(source).documents]


@pytest.mark.parametrize(
    "template",
    [
        "[13/03/2024, 10:0{n}:01] {name}: {said}\n",
        "3/13/24, 9:0{n}\u202fPM - {name}: {said}\n",
        "13.03.24, 10:0{n} - +44 0000 {name}: {said}\n",
        "0:{n}:1.5 --> 0:{n}:9.2\n{name}\n{said}\n",
        "[{name}] 10:0{n}:05\n{said}\n\n",
        "10:0{n}:05 From {name} to Everyone:\n\t{said}\n",
        "{name}  {n}:05\n{said}\n\n",
        "{name} (00:0{n}):\n{said}\n\n",
    ],
    ids=["WhatsApp", "on Android", "with numbers", "Teams", "Zoom", "Zoom's chat", "Otter", "times in brackets"],
)
def test_each_turn_is_a_text_without_its_speaker_and_time(template, tmp_path):
    assert texts_in(saved(tmp_path, conversation(template))) == SAID
    assert texts_in(tmp_path) == [" ".join(SAID)]


def test_a_message_may_have_several_lines_and_an_apps_notices_are_no_text(tmp_path):
    lines = ["Ada added Bo", "Ada Example: <Media omitted>", "Speaker 2: \u200eimage omitted", "Bo: Oaks\nand elms."]
    content = "".join(f"13/03/2024, 10:00 - {line}\n" for line in lines)
    content += conversation("13/03/2024, 10:01 - {name}: {said}\n")
    assert texts_in(saved(tmp_path, content)) == ["Oaks and elms.", *SAID]


def test_an_agenda_and_a_captions_own_words_are_no_speakers(tmp_path):
    agenda = "Welcome 9:00\nThe trees.\nLunch 12:00\nThe roofs.\nClose 16:00\nThe rain."
    saved(tmp_path, agenda, "a.txt")
    saved(tmp_path, "1\n0:01 --> 0:02\nStep One: plant the trees.\n", "b.srt")
    assert texts_in(tmp_path) == [agenda.replace("\n", " "), "Step One: plant the trees."]


def listing(*items):
    return {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": each} for each in items]}}


def test_a_reddit_thread_keeps_its_post_and_every_reply(tmp_path):
    comment = ""
    for number in reversed(range(10)):
        comment = listing({"id": f"c{number}", "body": f"Reply {number} is here.", "replies": comment})
    thread = [listing({"id": "p", "title": "Heat", "selftext": SAID[0]}), comment]
    found = snc_search.inspect(saved(tmp_path, json.dumps(thread), "a.json")).corpus
    assert [each.text for each in found.documents] == [f"Heat. {SAID[0]}", *(f"Reply {n} is here." for n in range(10))]


def test_a_lone_post_keeps_its_text_beside_its_comments(tmp_path):
    post = {"body": SAID[0], "comments": [{"body": SAID[1], "replies": [{"body": SAID[2]}]}, {"body": SAID[3]}]}
    assert texts_in(saved(tmp_path, json.dumps(post), "a.json")) == SAID
