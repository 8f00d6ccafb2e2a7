from xcs_engine import Run

SPEC = {"environment": {"kind": "multiplexer", "bits": 6}, "seed": 1, "problems": 3000}


def test_a_progress_bar_changes_no_result(capsys):
    quiet, shown = Run(SPEC), Run(SPEC)
    quiet.finish()
    assert capsys.readouterr() == ("", "")
    shown.finish(progress=True)
    assert shown.to_bytes() == quiet.to_bytes()
    out, err = capsys.readouterr()
    assert out == ""
    assert "3,000 problems 100%" in err


def test_the_bar_is_full_where_a_run_reaches_its_target(capsys):
    run = Run(SPEC | {"problems": 10**6, "target_performance": 0.99})
    run.finish(progress=True)
    assert f"{run.solved_at:,} problems 100%" in capsys.readouterr().err


def test_a_figure_holds_the_runs_curves():
    run = Run(SPEC | {"name": "<b>Mine</b>"})
    assert [len(trace.x) for trace in run.figure().data] == [0, 0, 0]
    run.finish()
    figure = run.figure()
    for trace, name in zip(figure.data, ("performance", "error", "macroclassifiers"), strict=True):
        assert trace.y.tolist() == run.metrics()[name].tolist()
    assert figure.layout.title.text == "&lt;b&gt;Mine&lt;/b&gt;"


def test_a_notebook_shows_the_standing_and_the_first_rules_and_names_stay_text():
    run = Run(SPEC | {"name": "<script>alert(1)</script>"})
    assert "0 of 3,000" in run._repr_html_()
    run.finish()
    html = run._repr_html_()
    assert "<script" not in html
    assert "&lt;script&gt;" in html
    assert f"{run.standing()['performance']:.1%}" in html
    assert html.count("<code>") == 10
    assert f"<code>{run.rules()[0]['condition']}</code>" in html
