"""How a report and a plot read."""

import re

import pytest
from playwright.sync_api import expect

import linesmith as ls

SMALL = {"board": "6x8", "games": 4, "generations": 5, "quiet": True}
MARKUP = ["</script><img src=x onerror=alert(1)>", "<!--<script>", "\"'><b>bold</b>&amp;"]


def test_a_curve_shows_its_values_under_the_pointer_and_by_keys(visit):
    run = ls.train(**SMALL, seed=1, out="run")
    page = visit("run/report.html")
    chart = page.locator("#curves figure > svg").first
    chart.hover(position={"x": chart.bounding_box()["width"] - 10, "y": 100})
    tip = page.locator("#curves .tip").first
    expect(tip).to_contain_text("Generation 5")
    expect(tip).to_contain_text(f"median: {run.history[4]['median']:.4g}")
    chart.press("ArrowLeft")
    expect(tip).to_contain_text(f"best (partly luck): {run.history[3]['best']:.4g}")


def test_runs_and_features_that_are_named_like_markup_stay_text(visit):
    own = {"objective": lambda weights, seed: sum(weights.values()), "generations": 2, "quiet": True}
    ls.train(**own, features=MARKUP, name=MARKUP[0], out="own")
    ls.train(**SMALL, name=MARKUP[0], features="holes,low", formulas={"low": "sum(h<2)"}, out=MARKUP[1])
    ls.sweep(**SMALL, population=4, seeds=[1], vary={"name": [name.rstrip(";") for name in MARKUP]}, out="study")
    places = {
        "own": {"h1": MARKUP[:1], "#weights": MARKUP, "#bars": MARKUP, "#curves": MARKUP},
        MARKUP[1]: {"h1": MARKUP[:1], "#weights": ["sum(h<2)"], "#settings": MARKUP[:1], "#right .count": ["pieces"]},
        "study": {"#groups table": MARKUP[:2], "#groups .legend": MARKUP[:2], "#run": MARKUP[:2]},
    }
    for folder, texts in places.items():
        page = visit(f"{folder}/report.html")
        assert page.locator("main img, main script, main b:not(:empty)").count() == 0
        for selector, names in texts.items():
            assert all(name in page.locator(selector).first.text_content() for name in names), (folder, selector)


@pytest.mark.parametrize(("width", "scheme"), [(1100, "light"), (360, "dark")])
def test_a_page_fits_its_screen_and_no_label_is_cut(visit, photograph, misplaced_labels, width, scheme):
    ls.train(board="10x10", hold=False, budget=2000, population=24, generations=5, seed=1, out="run", quiet=True)
    varied = {"optimizer": ["genetic", "cross-entropy"], "features": ["bcts", "bcts,bumpiness,holes*max_height"]}
    ls.sweep(**SMALL, population=8, seeds=[1, 2], vary=varied, out="study")
    for folder in ["run", "study"]:
        page = visit(f"{folder}/report.html", width, color_scheme=scheme, reduced_motion="reduce")
        for _ in range(12):
            page.click("#step")
        photograph(page, f"{folder}-{width}")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("figure > svg").count() >= 2 and misplaced_labels(page) == []
        is_white = "getComputedStyle(document.body).backgroundColor === 'rgb(255, 255, 255)'"
        assert page.evaluate(is_white) == (scheme == "light")
        page.emulate_media(media="print")
        assert page.evaluate(is_white) and page.locator("button:visible").count() == 0


@pytest.mark.parametrize("powers_of_ten", [1.2, 2, 3, 5, 9, 40])
def test_the_ticks_of_a_logarithmic_axis_keep_apart_on_a_phone(visit, misplaced_labels, powers_of_ten):
    def objective(weights, seed):
        return 10 ** (powers_of_ten * min(weights["a"] / 20, 1)) if weights["a"] > 0 else 0

    ls.train(objective=objective, features="a", generations=8, seed=1, out="run", quiet=True)
    page = visit("run/report.html", 360)
    assert misplaced_labels(page) == []
    assert page.locator("#curves figure > svg text").first.text_content() == "0"


def test_picking_another_run_shows_its_result_and_its_files(visit):
    study = ls.sweep(**SMALL, population=8, seeds=[1, 2], out="study")
    page = visit("study/report.html")
    for run in study.runs:
        page.select_option("#run", label=f"cross-entropy, seed {run.seed}")
        expect(page.locator("#settings pre:visible")).to_contain_text(f"--seed {run.seed} ")
        expect(page.locator("#weights table:visible")).to_contain_text(f"{run.weights['holes']:.4f}")
        expect(page.locator("#curves figure > svg:visible")).to_have_count(2)
        expect(page.get_by_role("button", name="Save weights.json")).to_have_count(1)


def test_after_going_back_the_page_is_about_the_run_that_the_picker_names(visit):
    study = ls.sweep(**SMALL, population=8, seeds=[1, 2], out="study")
    page = visit("study/report.html")
    page.select_option("#run", index=1)
    page.fill("#stop", "3")
    picked = page.input_value("#run")
    run = next(run for run in study.runs if picked.endswith(f"seed {run.seed}"))
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#run")).to_have_value(picked)
    expect(page.locator("#settings pre:visible")).to_contain_text(f"--seed {run.seed} ")
    assert page.inner_text("#left h3") == f"Generation {page.input_value('#stop')}"
    with page.expect_download() as started:
        page.get_by_role("button", name="Save experiment.toml").click()
    assert f"seed = {run.seed}\n" in started.value.path().read_text(encoding="utf-8")


def test_the_keys_reach_every_weight_in_every_generation_of_a_long_run(visit, photograph):
    names = [f"weight_{index}" for index in range(58)]
    settings = {"features": names, "optimizer": "genetic", "population": 4, "generations": 1200, "max_effort": 1}
    run = ls.train(objective=lambda weights, seed: -abs(sum(weights.values())), **settings, seed=1, quiet=True)
    page = visit(ls.report(run, quiet=True))
    chart, tip = page.locator("#curves figure > svg").last, page.locator("#curves .tip").last
    chart.press("End")
    chart.press("ArrowLeft")
    expect(tip).to_contain_text("Generation 1,199")
    read = {}
    for _ in range(6):
        read.update(re.findall(r"(weight_\d+): (\S+)", tip.inner_text()))
        chart.press("ArrowDown")
    photograph(page, "long-run")
    assert {name: float(text.replace(",", "")) for name, text in read.items()} == pytest.approx(
        {name: run.history[1198][name] for name in names}, rel=1e-3
    )
    page.fill("#stop", "1199")
    expect(page.locator("#bars h3")).to_contain_text("Generation 1199")


def test_a_sweeps_tables_are_whole_and_its_curves_are_labelled(visit, photograph):
    varied = {"optimizer": ["genetic", "cross-entropy"], "features": ["bcts", "bcts,bumpiness,holes*max_height"]}
    ls.report(ls.sweep(**SMALL, seeds=[1, 2], vary=varied, population=8), "study.html", quiet=True)
    # An A4 page is 680 pixels wide within its margins.
    for media, width in [("screen", 700), ("screen", 650), ("screen", 900), ("print", 680)]:
        page = visit("study.html", width)
        page.emulate_media(media=media)
        page.evaluate("document.querySelector('details').open = true")
        photograph(page, f"sweep-{media}-{width}")
        overflows = page.locator(".table:visible").evaluate_all("all => all.map((t) => t.scrollWidth - t.clientWidth)")
        assert len(overflows) >= 5 and max(overflows) == 0, (media, width)
    legend = page.inner_text("#groups .legend >> nth=0")
    assert all(label in legend for label in ["median candidate", "lowest to highest seed", "champions", "pieces"])


def test_no_label_of_a_plot_is_cut_or_overlaps(visit, misplaced_labels):
    features = ["bcts", "bcts,bumpiness,holes*max_height,landing_height*max_height,rows_with_holes*rows_with_holes"]
    varied = {"optimizer": ["genetic", "cross-entropy", "cma-es"], "population": [4, 6], "features": features}
    study = ls.sweep(**SMALL, seeds=[1, 2], vary=varied)
    run = ls.train(**SMALL, population=4, features="champion", name="A long name " * 12, seed=1)
    ls.plot(study, "groups.svg")
    ls.plot(study.runs, "runs.svg", by="pieces")
    ls.plot(run, "weights.svg", weights=True)
    ls.compare(*study.runs[::5], run, games=20, seed=1, chart="players.svg", quiet=True)
    for name in ["groups", "runs", "weights", "players"]:
        page = visit(f"{name}.svg")
        assert page.locator("text").count() > 8 and misplaced_labels(page) == [], name
