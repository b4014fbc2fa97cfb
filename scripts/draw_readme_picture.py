"""Draw the pictures in docs/images from the example data.

python scripts/draw_readme_picture.py
"""

import tempfile
from pathlib import Path

from PIL import Image

import gokin
from gokin.api import example

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Model-labelled: well-known genes of two more processes, besides the example's three.
MORE = (
    "HMGCS1 MVK PMVK MVD FDPS FDFT1 SQLE LSS CYP51A1 DHCR7",
    "SNRPA SNRPB SNRPC SNRNP70 SF3A1 SF3B1 U2AF1 PRPF3 PRPF8 PRPF31",
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, gokin.connect(Path(folder, "db")) as db:
        example.load_example(db)
        human, genes = db.dataset(), [*example.GENES, *" ".join(MORE).split()]
        results = {
            "study.png": human.enrich(example.STUDY, reduce=True),  # as `gokin enrich STUDY --plot` draws it
            "clusters.png": human.clustering(genes, k=5),
        }
        for name, result in results.items():
            gokin.plot(result, drawn := Path(folder, name))
            with Image.open(drawn) as image:  # a palette makes the file much smaller
                image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(
                    IMAGES / name, optimize=True
                )


if __name__ == "__main__":
    main()
