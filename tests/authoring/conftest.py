# `released` holds the first release's tutorial skill and `cqd skill new` output, which must keep working
# unchanged. test_plugin.py runs their tests as an author would.
collect_ignore = ["released"]
