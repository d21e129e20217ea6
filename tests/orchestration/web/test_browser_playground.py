"""The playground and the API's page, as a person meets them."""


def test_two_models_side_by_side(empty_home, serve, trained, arrive, markup):
    user = arrive(serve(trained))
    page = user.page
    page.get_by_label("Compare with").select_option("patterns")
    page.get_by_label("Triples").fill(f"{markup} | is near | </textarea><b>Bath")
    user.press("Control+Enter")
    models = [heading.split()[0] for heading in page.locator(".result h2").all_inner_texts()]
    assert models == ["trained", "patterns"]
    assert page.locator(".prose").last.inner_text() == f"{markup} is near </textarea><b>Bath."
    assert page.locator("main img, main b").count() == 0
    assert user.fits_a_phone() and page.locator("svg.down").first.is_visible()


def test_the_api_page(empty_home, serve, arrive):
    user = arrive(f"{serve()}/docs")
    assert "1,000,000 bytes" in user.reads()
    user.click("Send")
    user.page.get_by_role("status").first.wait_for()
    assert "Ada Lovelace" in user.reads("[role=status]") and user.fits_a_phone()
