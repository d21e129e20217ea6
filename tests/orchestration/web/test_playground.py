import gzip

import pytest

from modeling import Generator
from modeling.errors import FactscribeError
from orchestration.web.mending import Mend, mended

OWN = """\
# Checked by the product team.
ownedBy = "{subject} belongs to {object}"

[size]
say = "{subject} measures {object}"
when.number = "{subject} is size {object}"
"""


@pytest.mark.parametrize(
    ("triple", "new", "text", "unchanged"),
    [
        (("owned by", "Bo"), "{object} owns {subject}", "Bo owns Pump.", ("size", "4")),
        (('a.b "c"', "Bo"), "{subject} feeds {object}", "Pump feeds Bo.", ("owned by", "Bo")),
        (("size", "4"), "{subject} is a no. {object}", "Pump is a no. 4.", ("size", "4 m")),
        (("size", "4 m"), "{subject} spans {object}", "Pump spans 4 m.", ("size", "4")),
        (("in stock", "true"), "{subject} is on sale", "Pump is on sale.", ("in stock", "false")),
        (("owned by", "true"), "{subject} is taken", "Pump is taken.", ("owned by", "Bo")),
    ],
)
def test_a_mend_changes_one_wording_and_keeps_the_rest_of_the_file(triple, new, text, unchanged):
    def written(wordings):
        generator = Generator.load("patterns").with_wordings(wordings)
        return generator.generate([[("Pump", *triple)], [("Pump", *unchanged)]])

    before, other = written(OWN)
    wordings = mended(OWN, Mend(*triple, before.checks[0].frame, new))
    assert [each.text for each in written(wordings)] == [text, other.text]
    assert "# Checked by the product team." in wordings


def test_a_mend_cannot_drop_the_value():
    with pytest.raises(FactscribeError, match=r"lacks \{object\}"):
        mended("", Mend("owner", "Bo", "{subject} is owned by {object}", "{subject} is owned"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("../up::/facts.txt", b"a | b | c\na | b", "_up___facts.txt, line 2: expected"),
        ("facts.txt.gz", gzip.compress(b" " * 10_000_001), "10,000,000 bytes in all"),
        ("facts.txt.gz", b"not packed", "facts.txt.gz cannot be read"),
        ("facts.csv", "subject,predicate,object\nZoë,in,Bath".encode("cp1252"), "--encoding"),
    ],
    ids=["odd name", "too large", "damaged", "encoding"],
)
def test_a_bad_upload_is_explained_by_its_own_name(empty_home, connect, name, content, cause):
    answer = connect().post("/", files={"files": (name, content)})
    assert answer.status_code == 422 and cause in answer.text and "/tmp" not in answer.text
