"""The bundled skills: a folder each, loaded like any other skill."""
