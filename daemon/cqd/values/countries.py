"""Where the same words mean different things. Model-compiled; countries are two-letter codes."""

# 3/4 is the fourth of March here, and the third of April everywhere else.
MONTH_FIRST = frozenset({"US", "CA", "PH", "PR", "GU", "VI", "AS", "MP", "FM", "MH", "PW", "BZ"})
# Pints, quarts, gallons, fluid ounces and tons are the imperial sizes.
IMPERIAL = frozenset({"GB", "IE", "CA", "AU", "NZ", "IM", "JE", "GG", "GI", "FK", "ZA", "IN"})
# "Pounds" are money, unless something is being weighed.
STERLING = frozenset({"GB", "IM", "JE", "GG", "GI", "FK"})
# "Cents" are those of the euro.
EURO = frozenset(
    {"AT", "BE", "BG", "CY", "DE", "EE", "ES", "FI", "FR", "GR", "HR", "IE", "IT", "LT", "LU", "LV"}
    | {"MT", "NL", "PT", "SI", "SK"}
)
