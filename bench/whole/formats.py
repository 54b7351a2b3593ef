"""Writes the same calls in every format that slotd reads."""

import csv
import gzip
import io
import json
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from baseline import Tagger


class Turn(NamedTuple):
    id: str
    call: str
    time: str
    text: str
    prompt: str


Call = list[Turn]
Json = dict[str, object]


def lines(records: Iterable[Json]) -> str:
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)


def native(turns: list[Turn]) -> str:
    return lines(turn._asdict() for turn in turns)


def table(rows: Iterable[Iterable[str]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def both_sides(turns: list[Turn]) -> Iterator[tuple[Turn, str, str]]:
    for turn in turns:
        yield turn, "agent", turn.prompt
        yield turn, "caller", turn.text


def speaker_table(turns: list[Turn]) -> str:
    rows = ((turn.call, speaker, turn.time, text) for turn, speaker, text in both_sides(turns))
    return table([("Conversation ID", "Speaker", "Timestamp", "Transcript"), *rows], "\t")


class Target(NamedTuple):
    frame: str
    word: str
    token: int
    start: int


@cache
def tagger() -> Tagger:
    return Tagger()


def parse(text: str) -> list[Target]:
    """What a parser might find. There is always something, or open-sesame would leave the sentence out."""
    words = text.split()
    starts = list(accumulate((len(word) + 1 for word in words), initial=0))
    found = [Target(frame, w, i, starts[i]) for i, w in enumerate(words) for frame, _ in tagger().tag(w)[:1]]
    return found or [Target("Entity", words[0], 0, 0)]


def semafor(turns: list[Turn]) -> str:
    def frame(t: Target) -> Json:
        spans = [{"start": t.token, "end": t.token + 1, "text": t.word}]
        sets = [{"rank": 0, "score": 20.5, "frameElements": [{"name": "Entity", "spans": spans}]}]
        return {"target": {"name": t.frame, "spans": spans}, "annotationSets": sets}

    return lines({"frames": [frame(t) for t in parse(turn.text)], "tokens": turn.text.split()} for turn in turns)


def semafor_xml(turns: list[Turn]) -> str:
    def sentence(number: int, text: str) -> str:
        sets = "".join(
            f'<annotationSet frameName="{t.frame}"><layers><layer name="Target"><labels><label name="Target" '
            f'start="{t.start}" end="{t.start + len(t.word) - 1}"/></labels></layer></layers></annotationSet>\n'
            for t in parse(text)
        )
        return f'<sentence ID="{number}"><text>{escape(text)}</text><annotationSets>{sets}</annotationSets></sentence>'

    document = "\n".join(sentence(number, turn.text) for number, turn in enumerate(turns))
    for tag in ("sentences", "paragraph", "paragraphs", "document", "documents", "corpus"):
        document = f"<{tag}>{document}</{tag}>"
    return document


def sesame(turns: list[Turn]) -> str:
    def block(number: int, text: str, t: Target) -> Iterator[str]:
        for i, word in enumerate(text.split()):
            evoked = f"{word}.n\t{t.frame}" if i == t.token else "_\t_"
            yield f"{i + 1}\t{word}\t_\t{word}\t_\tNN\t{number}\t_\t_\t_\t_\t_\t{evoked}\tO\n"

    return "".join("".join(block(n, turn.text, t)) + "\n" for n, turn in enumerate(turns) for t in parse(turn.text))


def transformer(turns: list[Turn]) -> str:
    def result(text: str) -> Json:
        frames = [{"name": t.frame, "trigger_location": t.start, "frame_elements": []} for t in parse(text)]
        return {
            "sentence": text,
            "trigger_locations": [frame["trigger_location"] for frame in frames],
            "frames": frames,
        }

    return lines(result(turn.text) for turn in turns)


def rasa_events(turns: list[Turn]) -> Iterator[Json]:
    for turn in turns:
        event = {"sender_id": turn.call, "timestamp": datetime.fromisoformat(turn.time).timestamp()}
        reading = {"intent": {"name": "inform", "confidence": 0.9}, "entities": []}
        yield event | {"event": "bot", "text": turn.prompt}
        yield event | {"event": "action", "name": "action_listen"}
        yield event | {"event": "user", "text": turn.text, "parse_data": reading}


def lex_entries(turns: list[Turn]) -> Iterator[Json]:
    for turn in turns:
        yield {
            "sessionId": turn.call,
            "requestId": f"{turn.call}-{turn.id}",
            "timestamp": turn.time,
            "inputMode": "Speech",
            "inputTranscript": turn.text,
            "transcriptions": [{"transcription": turn.text, "transcriptionConfidence": 0.9}],
            "missedUtterance": False,
            "sessionState": {"dialogAction": {"type": "ElicitSlot"}, "intent": {"name": "Inform", "slots": {}}},
            "messages": [{"contentType": "PlainText", "content": turn.prompt}],
        }


def in_car(turns: list[Turn]) -> str:
    data = (
        f"<datum><transcription>{escape(turn.text)}</transcription><turnnum>{turn.id}</turnnum>"
        f'<asrhyps><hyp p="-0.25">{escape(turn.text.upper())}</hyp></asrhyps></datum>\n'
        for turn in sorted(turns, key=lambda turn: turn.call)
    )
    return f"<data>\n{''.join(data)}</data>\n"


def dstc2(call: Call) -> Json:
    heard = ((turn.prompt, {"asr-hyps": [{"asr-hyp": turn.text, "score": -0.5}]}) for turn in call)
    turns = [{"turn-index": i, "output": {"transcript": p}, "input": {"live": h}} for i, (p, h) in enumerate(heard)]
    return {"session-id": call[0].call, "turns": turns}


def whisper(call: Call) -> Json:
    segments = [
        {"start": i, "end": i + 1, "speaker": speaker, "text": " " + text, "avg_logprob": -0.2, "no_speech_prob": 0.1}
        for i, (_, speaker, text) in enumerate(both_sides(call))
    ]
    segments[-1]["end"] = datetime.fromisoformat(call[-1].time).timestamp()  # no two recordings are quite alike
    return {"text": " ".join(text for _, _, text in both_sides(call)), "segments": segments, "language": "en"}


def vosk(turns: list[Turn]) -> str:
    words = ([{"conf": 1.0, "word": word} for word in turn.text.split()] for turn in turns)
    return "\n".join(json.dumps({"result": w, "text": t.text}, indent=2) for w, t in zip(words, turns, strict=True))


def transcribe(call: Call) -> Json:
    words = [(speaker, word) for _, speaker, text in both_sides(call) for word in text.split()]
    items = [
        {"type": "pronunciation", "start_time": str(i / 4), "end_time": str((i + 1) / 4), "speaker_label": speaker}
        | {"alternatives": [{"confidence": "0.9", "content": word}]}
        for i, (speaker, word) in enumerate(words)
    ]
    transcripts = [{"transcript": " ".join(word for _, word in words)}]
    return {"jobName": call[0].call, "results": {"transcripts": transcripts, "items": items}}


ONE_FILE: dict[str, Callable[[list[Turn]], str | bytes]] = {
    "Native": native,
    "Native, gzipped": lambda turns: gzip.compress(native(turns).encode(), 6),
    "Native, with no calls or ids": lambda turns: lines({"text": t.text, "prompt": t.prompt} for t in turns),
    "Native, with ids and no calls": lambda turns: native([t._replace(id=f"{t.call}-{t.id}", call="") for t in turns]),
    "Plain text": lambda turns: "".join(turn.text + "\n" for turn in turns),
    "JSON array, indented": lambda turns: json.dumps([turn._asdict() for turn in turns], indent=2),
    "CSV": lambda turns: table([Turn._fields, *turns], ","),
    "TSV with speakers, UTF-16": lambda turns: speaker_table(turns).encode("utf-16"),
    "SEMAFOR JSON": semafor,
    "SEMAFOR XML": semafor_xml,
    "open-sesame": sesame,
    "frame-semantic-transformer": transformer,
    "Rasa events": lambda turns: lines(rasa_events(turns)),
    "Lex": lambda turns: lines(lex_entries(turns)),
    "Lex in CloudWatch": lambda turns: json.dumps({"events": [{"message": json.dumps(e)} for e in lex_entries(turns)]}),
    "In-car XML": in_car,
    "Kaldi": lambda turns: "".join(f"{turn.call}_{turn.id} {turn.text.upper()}\n" for turn in turns),
    "Vosk": vosk,
}
FILE_A_CALL: dict[str, Callable[[Call], str]] = {
    "Native, a file a call": native,
    "Rasa trackers": lambda call: json.dumps({"sender_id": call[0].call, "events": list(rasa_events(call))}),
    "DSTC2": lambda call: json.dumps(dstc2(call), indent=2),
    "Whisper": lambda call: json.dumps(whisper(call)),
    "Amazon Transcribe": lambda call: json.dumps(transcribe(call)),
}
NAMES = [*ONE_FILE, *FILE_A_CALL]


def read(path: Path) -> list[Turn]:
    return [Turn(**json.loads(line)) for line in path.read_text().splitlines()]


def write(name: str, source: Path, folder: Path) -> None:
    """Fills a folder with the calls of a folder of native input."""
    calls: dict[str, Call] = {}
    for path in sorted(source.iterdir()):
        if name in ONE_FILE:
            content = ONE_FILE[name](read(path))
            (folder / path.stem).write_bytes(content.encode() if isinstance(content, str) else content)
            continue
        for turn in read(path):
            calls.setdefault(turn.call, []).append(turn)
    for call in calls.values():
        (folder / call[0].call).write_text(FILE_A_CALL[name](call))
