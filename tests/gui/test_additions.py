"""The perceptron, nearest neighbours, the L1 penalty and class weights, as they are seen and touched."""


def on_plane(app, name):
    return app.plane.shown[name][0]


def test_the_perceptron_marks_each_mistake_and_then_stops(start, table):
    app = start(table([(3, 3, 1), (4, 3, 1), (1, 1, 0)]), "--model perceptron --no-standardize")
    app.menu("View", "Upper view", "Maths")
    app.choose("maths-page", "Next update")
    marked = []
    for _ in range(7):
        marked.append(on_plane(app, "mistake").xy[0, 0])
        page = app.text("maths-view")
        app.key("Right")
        app.wait()
    assert marked == [3, 1, 1, 1, 3, 1, 1]
    assert "w ← (2.000, 2.000) + (−1.000, −1.000) = (1.000, 1.000)" in page
    assert ("mistake" in app.plane.shown, "No mistake is left" in app.text("note")) == (False, True)
    tail, tip = on_plane(app, "arrow w").xy[:, :2].T
    assert (tip > tail).all()
    app.menu("Classes", "Add a class")
    app.click(2, 2.5)
    assert (len(app.places), app.text("note")) == (3, "The perceptron takes two classes, not 3.")
