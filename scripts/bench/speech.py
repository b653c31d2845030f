"""Measure hearing, for each engine that is installed: answers, latency, memory, waking and idle load.

With no options it speaks samples of the skills' grammars, with the installed Piper voice and with
espeak-ng. Synthetic clips are kept in cqd's cache folder. Run it on a quiet machine.
It leaves your timers and lists alone. What each part reports, and its target:

answers     right when spoken, of those right when typed (90% with Whisper, 70% with PocketSphinx), and
            wrong, of all (2%). Asking which word was meant is neither
actions     model-written requests for timers, alarms, lists and the volume, by intent and slots (0.5% wrong)
human       recorded questions and requests
numbers     recorded numbers and dates
cpu         CPU time from a clip to its answer
memory      the daemon's peak with its children, but not the parser's training (480 MB with Whisper)
latency     end of speech to first sound (0.4 of a fixed 0.8 s wait, stock Whisper and whole replies)
pauses      questions with a pause of up to 0.6 s that are answered whole (95%)
over        the wake word over a reply, and "stop" over a ring (85% each)
wake, idle  false wakes in an hour (none), and the load while listening (2% of a core)
"""

import argparse
import itertools
import json
import os
import statistics
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from cqd.conversation.speech import DONT_KNOW
from cqd.errors import InputError
from cqd.models.folders import find_model
from cqd.paths import Paths
from cqd.settings import load_settings
from questions import ARCHIVE
from speech_parts import accuracy, actions, cost, pauses, talking_over, timing, waking
from speech_parts.accuracy import Question
from speech_parts.clips import Voice
from speech_parts.product import Product

FIGURES = (
    "answers",
    "actions",
    "human",
    "numbers",
    "cpu",
    "memory",
    "latency",
    "pauses",
    "over",
    "wake",
    "idle",
)
# Each engine's [listen] section. Those that are "alone" take no second opinion from Whisper.
ENGINES = {
    "whisper": {"engine": "whisper"},
    "vosk": {"engine": "vosk"},
    "vosk-alone": {"engine": "vosk", "second_opinion": "vosk"},
    "pocketsphinx": {"engine": "pocketsphinx", "second_opinion": "pocketsphinx"},
    "pocketsphinx-once": {"engine": "pocketsphinx", "second_opinion": "off"},
}
HALVES = {"all": slice(None), "tuning": slice(0, None, 2), "held-out": slice(1, None, 2)}


@dataclass(frozen=True)
class Bench:
    args: argparse.Namespace
    products: dict[str, Product]
    questions: list[Question]
    voices: list[Voice]

    @property
    def product(self) -> Product:
        return next(iter(self.products.values()))

    def recordings(self, *kinds: str) -> list[tuple[str, Path]]:
        if not self.args.speech:
            return []
        rows = map(json.loads, (self.args.speech / "index.jsonl").read_text("utf-8").splitlines())
        return [(row["text"], self.args.speech / row["file"]) for row in rows if row["kind"] in kinds]

    def answers(self) -> None:
        print(
            "Answers: right of those right when typed (90% with Whisper, 70% PocketSphinx), wrong of all (2%)"
        )
        for name, product in self.products.items():
            total: Counter[str] = Counter()
            for n, voice in enumerate(self.voices):
                questions = self.questions[n :: len(self.voices)] if self.args.deal else self.questions
                for level in (None, self.args.noise):
                    replies = product.spoken([voice.clip(question.text, level) for question in questions])
                    total += (counts := accuracy.tally(questions, replies, self.args.misses))
                    room = "clean" if level is None else f"{level:g} dB"
                    print(f"  {name:18}{voice.name:22}{room:7}{accuracy.describe(counts)}", flush=True)
            print(f"  {name:18}{'all':29}{accuracy.describe(total)}")

    def actions(self) -> None:
        print("Timers, alarms, lists and commands: done as when typed, and wrong actions of all (0.5%)")
        for name, product in self.products.items():
            total: Counter[str] = Counter()
            for n, voice in enumerate(self.voices):
                texts = actions.REQUESTS[n :: len(self.voices)] if self.args.deal else actions.REQUESTS
                typed = product.typed(texts)
                for level in (None, self.args.noise):
                    heard = product.spoken([voice.clip(text, level) for text in texts])
                    total += actions.tally(typed, heard, self.args.misses)
            right, wrong = (
                accuracy.share(total, "right", "answerable"),
                accuracy.share(total, "wrong_actions", "asked"),
            )
            print(f"  {name:47}right {right}  wrong {wrong}", flush=True)

    def human(self) -> None:
        recordings = self.recordings("question", "command")
        for group, noisy in (("recordings", False), ("stp-* recordings", True)):
            if chosen := [(text, path) for text, path in recordings if path.name.startswith("stp-") == noisy]:
                print(f"The {group}, judged by their typed answers")
                questions = accuracy.with_typed(self.product, [Question(text) for text, _ in chosen])
                for name, product in self.products.items():
                    counts = accuracy.tally(
                        questions, product.spoken([path for _, path in chosen]), self.args.misses
                    )
                    print(f"  {name:47}{accuracy.describe(counts)}", flush=True)

    def numbers(self) -> None:
        if recordings := self.recordings("number"):
            print("Recorded numbers and dates, with no question round them")
            texts, clips = zip(*recordings, strict=True)
            for name, product in self.products.items():
                right = accuracy.numbers_right(texts, product.spoken(clips), self.args.misses)
                print(f"  {name:47}right {right} of {len(texts)}", flush=True)

    def cpu(self) -> None:
        print("CPU time from a clip to its answer, half of them in noise")
        levels = itertools.cycle((None, self.args.noise))
        clips = [self.voices[0].clip(question.text, next(levels)) for question in self._timed_questions()]
        for name, product in self.products.items():
            seconds = cost.cpu_seconds(product, clips)
            print(f"  {name:18}{1000 * seconds:.0f} ms", end="")
            if self.args.against:
                cache = Paths.find().cache / "bench-speech/against"
                other = cost.cpu_seconds(replace(product, python=self.args.against, cache=cache), clips)
                print(f", {seconds / other:.2f} of the other installation's {1000 * other:.0f} ms", end="")
            print(flush=True)

    def memory(self) -> None:
        print("Peak memory, with children (480 MB with Whisper, 420 MB with PocketSphinx)")
        clips = [self.voices[0].clip(question.text, self.args.noise) for question in self._timed_questions()]
        sound, _ = timing.session(self._wake_clips()[0], clips)
        for name, product in self.products.items():
            answering, priming = cost.peak_memory(product, sound, clips[0])
            print(f"  {name:18}{answering:.0f} MB, and {priming:.0f} MB with priming again", flush=True)

    def latency(self) -> None:
        questions = self._timed_questions()
        clips = [self.voices[0].clip(question.text) for question in questions]
        sound, ends = timing.session(self._wake_clips()[0], clips)
        folders, stock = self.product.models, None
        print("End of speech to first sound (0.4 of the stock chain), and memory (420 MB with PocketSphinx)")
        if {"whisper", "piper"} <= folders.keys():
            replies = [question.typed or DONT_KNOW for question in questions]
            stock = statistics.median(
                timing.stock_latencies(folders["whisper"], folders["piper"], clips, replies)
            )
            print(f"  {'stock chain':18}median {1000 * stock:.0f} ms, at load {os.getloadavg()[0]:.1f}")
        for name, product in self.products.items():
            cold = name == "pocketsphinx" and not self.args.warm
            run = timing.play(product, sound, cold)
            times = timing.latencies(run, ends)
            median = statistics.median(times)
            answered = [
                each for each, question in zip(times, questions, strict=True) if question.typed
            ] or times
            share = f", {median / stock:.2f} of stock" if stock else ""
            print(
                f"  {name:18}median {1000 * median:.0f} ms{share}, at load {os.getloadavg()[0]:.1f}; "
                f"peak {run.peak:.0f} MB, {run.peak_with_children:.0f} MB with children"
                f"{', from an empty cache' if cold else ''}\n"
                f"    where typing gets an answer, median {1000 * statistics.median(answered):.0f} ms\n"
                f"    each turn: {' '.join(f'{1000 * each:.0f}' for each in sorted(times))}",
                flush=True,
            )

    def pauses(self) -> None:
        print("Questions with a pause of 0.3 to 0.6 s, answered whole (95%)")
        asked = pauses.clips(self.voices, self.product.folder)
        for name, product in self.products.items():
            counts = pauses.tally(product, self._wake_clips()[0], asked, self.args.misses)
            print(
                f"  {name:18}{counts['right']} of {counts['asked']}; {counts['right_of_audible']} of the "
                f"{counts['audible']} that `cqd ask --audio` gets right",
                flush=True,
            )

    def over(self) -> None:
        print(f"Talking over it, {talking_over.UNDER:g} dB under its voice, on PulseAudio (85% each)")
        wakes = self._wake_clips()
        stops = [path for _, path in self.recordings("stop")] or [each.clip("stop") for each in self.voices]
        for name, product in self.products.items():
            with talking_over.household(product) as home:
                level = home.speaker_level()
                woke = talking_over.wakes_over_a_reply(home, wakes, level)
                stopped = talking_over.stops_over_a_ring(home, stops, level)
            print(
                f"  {name:18}the wake word over a reply {woke} of {len(wakes)}, "
                f'"stop" over a ring {stopped} of {len(stops)}',
                flush=True,
            )

    def wake(self) -> None:
        clips = self._wake_clips()
        others = [path for _, path in self.recordings("not-wake", "question", "command")]
        others += [voice.clip(question.text) for voice in self.voices for question in self.questions]
        print(f"Wake word: woke on {waking.woken(clips)} of {len(clips)} clips", end="; ")
        minutes = self.args.minutes
        print(f"{waking.false_wakes(others, 60 * minutes)} false wakes in {minutes:g} minutes")

    def idle(self) -> None:
        print(f"Listening while idle (2%): {100 * timing.idle_load(self.product, 30):.1f}% of a core")

    def _timed_questions(self) -> list[Question]:
        return self.questions[:: max(1, len(self.questions) // self.args.turns)][: self.args.turns]

    def _wake_clips(self) -> list[Path]:
        recorded = [path for text, path in self.recordings("wake")]
        return recorded[::-1] or [voice.clip("hey mycroft") for voice in self.voices]


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=FIGURES, default=FIGURES, help="latency includes memory")
    add("--engines", nargs="+", choices=ENGINES, help="-alone: no Whisper; -once: no second opinion")
    add("--questions", type=Path, metavar="FOLDER", help="real questions, as for questions.py")
    add("--half", choices=HALVES, default="all", help="every other question")
    add("--speech", type=Path, metavar="FOLDER", help="recordings, listed in its index.jsonl")
    add("--voices", nargs="+", metavar="VOICE", help="a Piper .onnx file, espeak-ng:NAME or flite:NAME")
    add(
        "--noise",
        type=float,
        default=15,
        metavar="DB",
        help="how far white or pink noise is below the speech",
    )
    add("--samples", type=int, default=4, metavar="N", help="grammar samples from each skill")
    add("--turns", type=int, default=15, metavar="N", help="turns that are timed")
    add("--minutes", type=float, default=60, help="of other sound for the wake word")
    add("--deal", action="store_true", help="deal the questions out among the voices, to save time")
    add("--warm", action="store_true", help="leave the first start out of PocketSphinx's memory")
    add("--against", metavar="PYTHON", help="compare CPU time with the cqd that this Python has")
    add("--misses", action="store_true", help="list what was misheard")
    return parser


def prepare(args: argparse.Namespace, scratch: Path) -> Bench:
    paths = Paths.find()
    settings = load_settings(None, paths)
    found = {
        name: folder for name in ("whisper", "vosk", "piper") if (folder := find_model(name, settings, paths))
    }
    engines = args.engines or [name for name in ("whisper", "vosk") if name in found] + ["pocketsphinx"]
    product = Product(scratch, {}, [args.questions / ARCHIVE] if args.questions else [], found)
    questions = (
        accuracy.real_questions(args.questions)
        if args.questions
        else accuracy.grammar_questions(args.samples)
    )
    piper = [str(next(found["piper"].glob("*.onnx")))] if "piper" in found else []
    return Bench(
        args,
        {name: replace(product, listen=ENGINES[name]) for name in engines},
        accuracy.with_typed(product, questions[HALVES[args.half]]),
        [Voice(spec, paths.cache / "bench-speech") for spec in args.voices or [*piper, "espeak-ng:en-us"]],
    )


def main() -> None:
    parser = arguments()
    args = parser.parse_args()
    if min(args.turns, args.samples) < 1:
        parser.error("--turns and --samples must be at least 1")
    for voice in args.voices or ():
        if not (
            Path(voice).is_file() if voice.endswith(".onnx") else voice.startswith(("espeak-ng:", "flite:"))
        ):
            parser.error(f"{voice} is no Piper voice file, espeak-ng:NAME or flite:NAME")
    with tempfile.TemporaryDirectory(prefix="cqd-") as scratch:
        try:
            bench = prepare(args, Path(scratch))
            for figure in args.only:
                getattr(bench, figure)()
        except (InputError, OSError) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
