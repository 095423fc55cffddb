"""Results as a notebook shows them."""

import base64
import html


def as_html(text: str, chart: str | None = None) -> str:
    """Text with its columns kept, over a chart in SVG."""
    markup = f"<pre>{html.escape(text)}</pre>"
    if chart is not None:
        source = "data:image/svg+xml;base64," + base64.b64encode(chart.encode()).decode()
        markup += f'<img src="{source}" alt="The scores in each generation" style="width: 720px; max-width: 100%">'
    return markup
