import pytest

from modeling.errors import FactscribeError
from pipelines.wikitext.prose import read_prose
from pipelines.wikitext.templates import load_templates


def words(template, additions=None):
    prose = read_prose(f"It is {template} here.", load_templates(additions))
    return None if prose.gaps else prose.text.removeprefix("It is").removesuffix("here.").strip()


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{convert|6600|ft|m|0}}", "6,600 feet"),
        ("{{Convert|1|km|mi|sp=us}}", "1 kilometer"),
        ("{{convert|5|to|7|km2|abbr=on}}", "5 to 7 km²"),
        ("{{convert|30|m|adj=on}}", "30-metre"),
        ("{{cvt|5|ft|6|in|m}}", "5 ft 6 in"),
        ("{{convert|1.6|e6acre}}", "1.6 million acres"),
        ("{{convert|{{mystery}}|km}}", None),
        ("{{km to mi|77}}", "77 kilometres"),
        ("{{height|ft=5|in=11}}", "5 ft 11 in"),
        ("{{formatnum:1234567}}", "1,234,567"),
        ("{{val|1.5|0.2|e=-3|u=kg}}", "1.5 ± 0.2 × 10⁻³ kg"),
        ("{{frac|1|2|3}} {{frac|2|3}}", "1 2/3 2/3"),
        ("{{birth date and age|1987|03|05|df=y}}", "5 March 1987"),
        ("{{Start date|1931|5|1}}", "May 1, 1931"),
        ("{{as of|2011|6|lc=y}}", "as of June 2011"),
        ("{{circa|1843}}", "c. 1843"),
        ("{{coord|32|49|N|109|45|W|type:city}}", "32°49′N 109°45′W"),
        ("{{lang-de|Köln}} {{langx|fr|Paris}} {{lang|la|via}}", "German: Köln French: Paris via"),
        ("{{nihongo|Tokyo|東京|Tōkyō}}", "Tokyo (東京, Tōkyō)"),
        ("{{ill|Le Mont|fr}} {{ill|de|Der Berg|Berg}}", "Le Mont Der Berg"),
        ("{{HMS|Bristol|1910|6}} {{USS|Maine|ACR-1|2}}", "HMS Bristol Maine"),
        ("{{sclass|Iowa|battleship}}", "Iowa-class battleship"),
        ("a{{snd}}b{{mdash}}c", "a – b—c"),
        ("{{Template:Nowrap|1=a = {{small|b}}}}", "a = b"),
        ("{{#tag:math|x}}", None),
        ("{{INRConvert|20|l}} {{currency|4000|EUR}}", "₹20 lakh €4,000"),
        ("3{{frac|1|4}} 10{{sup|9}} 10<sup>&minus;2</sup>", "3 1/4 10⁹ 10⁻²"),
        ("{{val|5.1|+0.2|-0.4|u=kg}}", "5.1 +0.2 −0.4 kg"),
        ("{{convert|90|m|ft|adj=mid|-long}} {{convert|9|m|ft|adj=mid}}", "90-metre-long 9-metre"),
        ("{{floruit|1400|1420}} {{as of|2019|post=,}}", "fl. 1400–1420 As of 2019,"),
        ("{{post-nominals|country=CAN|CC|QC}} {{flag|NZL}}", "CC QC New Zealand"),
        ("{{nihongo foot|Rain|雨|Ame}}{{NoteTag|A note.}} [[re:Mix]]", "Rain re:Mix"),
        # An argument that is not understood may change the number.
        ("{{convert|5|km|mi|disp=output only}}", None),
        ("{{INRConvert|5|x}}", None),
        ("{{GBP|5|million}}", None),
        ("{{formatnum:5|scale=k}}", None),
        ("10<sup>2.5</sup>", None),
        ("1{{small|5}}", None),
    ],
)
def test_templates_keep_their_words(template, expected):
    assert words(template) == expected


def test_a_user_table_adds_and_overrules(tmp_path):
    table = tmp_path / "mine.toml"
    table.write_text(
        'silent = ["Mystery_*"]\n[patterns]\n"jct" = "[[Route {2}|{state|1} {2}]]"\n'
        'circa = "about {1}"\n[units]\nfur = ["furlong", "furlongs", "fur"]',
        encoding="utf-8-sig",
    )
    wikitext = "{{jct|SH|358}}{{mystery box}} {{circa|9}} {{convert|2|fur}}"
    assert words(wikitext) is None
    assert words(wikitext, str(table)) == "SH 358 about 9 2 furlongs"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        ("[patterns\n", "line 1"),
        ('jct = "{1}"', "unexpected 'jct'"),
        ("[patterns]\njct = 3", "3 in patterns is not text"),
        ('[functions]\njct = "road"', "'road' is not one of"),
        ('[units]\nfur = "furlong"', "singular, plural, symbol"),
    ],
)
def test_a_bad_table_is_named_with_its_fault(tmp_path, content, cause):
    table = tmp_path / "mine.toml"
    if content:
        table.write_text(content)
    with pytest.raises(FactscribeError, match=cause) as error:
        load_templates(str(table))
    assert "mine.toml" in str(error.value)
