"""Results as a notebook shows them."""

import base64
import html


def as_html(text: str, chart: str | None = None) -> str:
    """Text with its columns kept, over a chart in SVG."""
    markup = f"<pre>{html.escape(text)}</pre>"
    return markup if chart is None else markup + as_picture(chart, "The scores in each generation", "width: 720px; ")


def as_picture(svg: str, description: str, style: str = "") -> str:
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return f'<img src="{source}" alt="{html.escape(description)}" style="{style}max-width: 100%">'
