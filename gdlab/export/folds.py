"""Put each cell that gives away a prediction inside the fold of that prediction's answer."""

from dataclasses import dataclass, field

from bs4 import BeautifulSoup


@dataclass
class Part:
    """A cell on the page. Its code, body and fold are HTML."""

    id: str
    code: str
    body: str  # its prose, or its outputs
    is_answer: bool
    is_prose: bool = False
    fold: str = ""  # the summary and text of the fold that it takes over from its question
    folded: list["Part"] = field(default_factory=list)


def with_answers_folded(parts: list[Part]) -> list[Part]:
    """The fold moves down to the first answer cell, whose code stays in view above it."""
    page: list[Part] = []
    question = holder = None
    for part in parts:
        if part.is_answer and holder:
            holder.folded.append(part)
            continue
        page.append(part)
        if part.is_answer:
            holder = part
            holder.fold = _take_fold(question)
        elif part.is_prose:
            question, holder = part, None
    return page


def _take_fold(question: Part | None) -> str:
    soup = BeautifulSoup(question.body if question else "", "html.parser")
    paragraphs = soup.find_all(recursive=False)
    if not (question and paragraphs and paragraphs[-1].name == "details"):
        return ""
    contents = paragraphs[-1].extract().decode_contents()
    question.body = str(soup)
    return contents
