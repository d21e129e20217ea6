import re

import pytest

from modeling.storage import files
from modeling.storage.schemas import COUNTED_TRIPLES, MASKED_PAIRS, TRIPLE
from pipelines import articles, entity_catalog, infobox_triples, masked_corpus, phrasebook
from pipelines.mining.splits import PAGES, PAGES_FOLDER
from pipelines.runner import RunnerSettings

IN_PROCESS = RunnerSettings(workers=1)


class Wiki:
    """The inputs of the corpus jobs, written directly. Each asset's folder is an attribute."""

    def __init__(self, home):
        self.home = str(home)

    def __getattr__(self, asset):
        return files.join(self.home, asset)

    def write_articles(self, pages, redirects=()):
        """`pages` maps a title to its text with `[[links]]`, or to a dict of `text` and more."""
        rows = []
        for page_id, (title, page) in enumerate(pages.items(), 1):
            page = {"text": page} if isinstance(page, str) else page
            empty = {"subject_names": [], "infoboxes": [], "gaps": []}
            rows.append(
                {"page_id": page_id, "title": title, **empty, **page, **self.linked(page["text"])}
            )
        articles.TABLE.write(self.articles, rows)
        articles.REDIRECTS.write(
            files.join(self.articles, articles.REDIRECTS_FOLDER),
            [{"title": title, "target": target} for title, target in dict(redirects).items()],
        )

    @staticmethod
    def linked(markup):
        text, links = "", []
        for position, piece in enumerate(re.split(r"\[\[|\]\]", markup)):
            target, _, anchor = piece.partition("|")
            if position % 2:
                piece = anchor or target
                links.append({"start": len(text), "end": len(text + piece), "target": target})
            text += piece
        return {"text": text, "links": links}

    def infobox(self, name, /, **fields):
        filled = [{"name": key, **self.linked(value)} for key, value in fields.items()]
        return {"name": name, "fields": filled, "is_main": True}

    def build_catalog(self, pages, redirects=(), **settings):
        self.write_articles(pages, redirects)
        settings = entity_catalog.CatalogSettings(**{k: str(v) for k, v in settings.items()})
        self.metadata = entity_catalog.build(self.articles, self.catalog, settings, IN_PROCESS)
        return entity_catalog.Catalog.open(self.catalog)

    def build_corpus(self, pages, redirects=(), **settings):
        self.build_catalog(pages, redirects)
        settings = masked_corpus.CorpusSettings(**settings)
        masked_corpus.build(self.articles, self.catalog, self.corpus, settings, IN_PROCESS)
        return list(masked_corpus.TABLE.rows(self.corpus))

    def build_phrasebook(self, pages, previous=None, **settings):
        self.build_corpus(pages)
        infobox_triples.build(self.articles, self.catalog, self.facts, IN_PROCESS)
        settings = phrasebook.PhrasebookSettings(**{"parser": ""} | settings)
        sources = self.articles, self.facts, self.corpus
        self.metadata = phrasebook.build(*sources, self.phrasebook, settings, IN_PROCESS, previous)
        return list(phrasebook.TABLE.rows(self.phrasebook))

    def write_pairs(self, pairs=()):
        """Each pair is (split, raw sentences, masked sentences, triples)."""
        rows = [
            {
                "split": split,
                "tokens": raw,
                "masked_tokens": masked,
                "masked_triples": [dict(zip(TRIPLE.names, t, strict=True)) for t in triples],
            }
            for split, raw, masked, triples in pairs
        ]
        MASKED_PAIRS.write(self.pairs, rows)

    def write_gkb_pages(self, pages):
        """Each page is (id, title, split)."""
        rows = [dict(zip(PAGES.schema.names, page, strict=True)) for page in pages]
        PAGES.write(files.join(self.gkb, PAGES_FOLDER), rows)

    @staticmethod
    def counts(folder):
        rows = [tuple(row.values()) for row in COUNTED_TRIPLES.rows(folder)]
        counts = {row[:3]: row[3] for row in rows}
        assert len(counts) == len(rows), "a triple is listed twice"
        return counts


@pytest.fixture(scope="session")
def new_wiki(tmp_path_factory):
    return lambda home=None: Wiki(home or tmp_path_factory.mktemp("wiki"))


@pytest.fixture
def wiki(new_wiki):
    return new_wiki()
