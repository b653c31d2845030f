"""What a US cup of an ingredient weighs. Model-compiled, from the figures usual in recipes."""

from fractions import Fraction

from cqd.values.units import Unit

CUP_LITERS = Fraction("0.2365882365")
STICK = Unit("stick", "sticks", "volume", CUP_LITERS / 2)

_LIQUIDS = {
    "water": 236.6,
    "milk|whole milk|buttermilk": 245,
    "cream|heavy cream|double cream": 238,
    "oil|olive oil|vegetable oil|cooking oil": 218,
    "wine|beer|vinegar|stock|broth|liquid": 237,
    "juice|orange juice|lemon juice": 247,
}
_SOLIDS = {
    "flour|all purpose flour|plain flour|white flour|bread flour": 125,
    "whole wheat flour|wholemeal flour": 120,
    "sugar|white sugar|granulated sugar|caster sugar": 200,
    "brown sugar": 220,
    "powdered sugar|icing sugar|confectioners sugar": 120,
    "butter|margarine": 226.8,
    "rice|uncooked rice": 185,
    "oats|rolled oats": 90,
    "salt|table salt": 290,
    "honey": 340,
    "maple syrup": 320,
    "cocoa|cocoa powder": 85,
    "cornstarch|corn starch|cornflour": 128,
    "peanut butter": 258,
    "yogurt|yoghurt": 245,
    "sour cream": 230,
    "chocolate chips": 170,
    "baking soda|baking powder": 220,
}
LIQUIDS = frozenset(name for names in _LIQUIDS for name in names.split("|"))
# Kilograms in a liter.
SUBSTANCES = {
    name: Fraction(str(grams)) / 1000 / CUP_LITERS
    for names, grams in (_LIQUIDS | _SOLIDS).items()
    for name in names.split("|")
}
