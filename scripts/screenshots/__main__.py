"""Take the pictures in docs/images from a real server: `python -m scripts.screenshots [SCENE…]`."""

import sys
import tempfile

from tests.browser.chromium import running_chromium
from tests.live import LiveServer

from . import stills
from .film import film
from .saving import save
from .studio import HEIGHT, PATIENCE_MS, ROOT, Studio

SCENES = {scene.__name__: scene for scene in (*stills.SCENES, film)}


def main(names: list[str]) -> None:
    if unknown := set(names) - SCENES.keys():
        sys.exit(f"There is no scene {min(unknown)}. Choose from {', '.join(SCENES)}.")
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(folder, "--plugin", ROOT / "examples" / "adaptive_mutation.py") as server,
        running_chromium() as browser,
    ):
        server.wait_until_ready()
        for scene in names or SCENES:
            with browser.new_page() as page:
                page.set_default_timeout(PATIENCE_MS)
                studio = Studio(server, page)
                studio.resize(HEIGHT)
                for name, frames in SCENES[scene](studio):
                    save(name, frames)
                    print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
