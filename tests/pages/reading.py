"""Read a report or a picture back."""

import base64
import html
import json
import re
from xml.etree import ElementTree

import pandas as pd

MARKUP = "<img src=x onerror=alert(1)></script>"


def tables(page):
    found = re.findall(r'data-table="(.*?)">\s*<script type="application/json">(.*?)</script>', page)
    return {
        name: pd.DataFrame((data := json.loads(text))["rows"], columns=data["keys"]) for name, text in found
    }


def prose(page, section):
    [inside] = re.findall(rf'<section id="report-{section}">(.*?)</section>', page, re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<script.*?</script>|<.*?>", "", inside, flags=re.DOTALL)).split())


def labels(svg):
    return [one.text for one in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def pictures(page):
    return [
        labels(base64.b64decode(one)) for one in re.findall(r'src="data:image/svg\+xml;base64,(.*?)"', page)
    ]
