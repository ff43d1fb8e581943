"""Times rostrum beside FFmpeg, in turn, on inputs that are made from samples/media."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MEDIA: Path = Path(__file__).resolve().parent / "media"
FFMPEG: str = "ffmpeg -nostdin -v error -y"
X264: str = "-c:v libx264 -preset medium -crf 20 -pix_fmt yuv420p"
SAME_ENCODER: str = "--preset medium --crf 20"
ZOOM: str = "zoompan=z=1+0.15*mod(on\\,90)/90:x=(iw-iw/zoom)/2:y=(ih-ih/zoom)/2:d=90:s=1920x1080:fps=30"


@dataclass
class Job:
    """Two ways to do the same work. Each is a line of words, run in the folder of inputs."""

    name: str
    ours: str
    theirs: str


JOBS: list[Job] = [
    Job(
        "reframe, beside a fixed crop",
        f"reframe clip.mp4 --size native --layout crop {SAME_ENCODER} -o ours.mp4",
        f"-i clip.mp4 -vf crop=608:1080 {X264} -c:a copy theirs.mp4",
    ),
    Job("analyse, beside decoding", "reframe clip.mp4 -o ours.csv", "-i clip.mp4 -an -f null -"),
    Job(
        "slideshow, beside zoompan",
        f"slideshow photos --layout crop --duration 3 --transition cut {SAME_ENCODER} -o ours.mp4",
        f"-i photos/%d.jpg -vf crop=4032:2268,{ZOOM} {X264} theirs.mp4",
    ),
]


def timed(command: list[str], folder: Path) -> tuple[float, str]:
    """The seconds that a command takes, and what it says on standard error."""
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{' '.join(command)} failed: {result.stderr}")
    return time.perf_counter() - start, result.stderr.strip()


def make_inputs(folder: Path) -> None:
    """Enlarges the samples to 1080p30 and 12 MP, with the grain that a camera would give them."""
    (folder / "photos").mkdir()
    recipes = {MEDIA / "cockatoo.mp4": f"-vf fps=30,scale=1920:1080,noise=c0s=3:c0f=t {X264} clip.mp4"}
    for number, photo in enumerate(sorted((MEDIA / "photos").iterdir())):
        cover = "scale=4032:3024:force_original_aspect_ratio=increase,crop=4032:3024"
        recipes[photo] = f"-vf {cover},noise=c0s=6 -pix_fmt yuvj420p -q:v 3 photos/{number}.jpg"
    for source, recipe in recipes.items():
        timed([*FFMPEG.split(), "-i", str(source), *recipe.split()], folder)


def compare(job: Job, rostrum: str, runs: int, folder: Path) -> None:
    """Prints the median times and ratio, and the stages of the last run."""
    ours: list[float] = []
    theirs: list[float] = []
    stages = ""
    for _ in range(runs):
        seconds, stages = timed([rostrum, *job.ours.split(), "--overwrite", "--quiet", "--timings"], folder)
        ours.append(seconds)
        theirs.append(timed(f"{FFMPEG} {job.theirs}".split(), folder)[0])
    ratio = statistics.median(mine / other for mine, other in zip(ours, theirs, strict=True))
    print(f"{job.name}: {statistics.median(ours):.2f} s to {statistics.median(theirs):.2f} s, ratio {ratio:.2f}")
    print(f"  {stages.splitlines()[-1]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rostrum", type=Path, help="a release build of the command")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N")
    arguments = parser.parse_args()
    rostrum = str(arguments.rostrum.resolve())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timed([rostrum, "fetch"], folder)
        make_inputs(folder)
        for job in JOBS:
            compare(job, rostrum, arguments.runs, folder)


if __name__ == "__main__":
    main()
