import math

import pytest

from cqd_skills.calculator.notation import from_roman, in_base, to_roman
from cqd_skills.calculator.whole_numbers import factors_of, prime_factors

ANSWERS = {
    "say the three times table up to five": "The 3 times table goes 3, 6, 9, 12 and 15.",
    "count in tens to forty": "10, 20, 30 and 40.",
    "what's 6 into 42": "42 divided by 6 is 7.",
    "17 divided by 5 with remainder": "17 divided by 5 is 3, remainder 2.",
    "what are the common factors of 12 and 18": "The common factors of 12 and 18 are 1, 2, 3 and 6.",
    "the prime factors of 84": "As a product of primes, 84 is 2 times 2 times 3 times 7.",
    "is 6 a factor of 40": "No, 40 divided by 6 is 6, remainder 4.",
    "is 72 a multiple of 9": "Yes, 9 times 8 is 72.",
    "is 37 odd or even": "37 is odd.",
    "is 64 a cube number": "Yes, 64 is a cube number.",
    "list the primes below 11": "The prime numbers from 1 to 10 are 2, 3, 5 and 7.",
    "how many primes are there under 100": "There are 25 prime numbers from 1 to 99.",
    "what's the biggest prime under 100": "The prime number before 100 is 97.",
    "what are the number bonds to 4": "The number bonds to 4 are 0 plus 4, 1 plus 3 and 2 plus 2.",
    "what do i add to 7 to make 10": "10 minus 7 is 3.",
    "which is smaller, 9.11 or 9.9": "9.11 is smaller than 9.9.",
    "which is bigger, 2/3 or 60%": "2/3 is bigger than 60%.",
    "is two fourths the same as one half": "Yes, two fourths is the same as one half.",
    "put 7, 3 and 12 in descending order": "From the biggest, they are 12, 7 and 3.",
    "two and a third as an improper fraction": "2 1/3 is 7/3.",
    "how many eighths are in a half": "1/2 divided by 1/8 is 4.",
    "the range of 3, 9 and 20": "The range of 3, 9 and 20 is 17.",
    "the mode of 1, 2 and 3": "No one number comes up most often, so there is no single mode.",
    "4,567 to two significant figures": "4,567, rounded, is 4,600.",
    "what is the 7 worth in 4.73": "The 7 in 4.73 is in the tenths place, so it is worth 0.7.",
    "what's 305 in expanded form": "305 is 300 plus 5.",
    "how many zeros in a million": "1,000,000 has 6 zeros.",
    "pi to 20 decimal places": "To 20 decimal places, pi is 3.14159265358979323846.",
    "what is ex eye vee in roman numerals": "The Roman numeral XIV is 14.",
    "5000 in roman numerals": "Ordinary Roman numerals write only the whole numbers from 1 to 3,999.",
    "what is hex ff in decimal": "Hexadecimal FF in decimal is 255.",
    "two x minus six equals ten": "If 2 times x minus 6 is 10, then x is 8.",
    "solve 3y + 1 = 2": "If 3 times y plus 1 is 2, then y is 1/3.",
    "solve x + 1 = x": "No value of x makes x plus 1 equal to x.",
    "what is 3x plus 2 when x is 4": "If x is 4, then 3 times x plus 2 is 14.",
    "simplify 12:18": "In its simplest form, the ratio 12 to 18 is 2 to 3.",
    "share $10 in the ratio 1 to 3": "$10 shared in the ratio 1 to 3 is $2.50 and $7.50.",
    "how many quarters in a dollar ten": "$1.10 is 4 quarters, with 10 cents left over.",
    "how much is 3 quarters and a dime": "3 quarters and 1 dime is 85 cents.",
    "what coins make 41 cents": "41 cents is 1 quarter, 1 dime, 1 nickel and 1 penny.",
    "how many cents in 2 dollars": "$2 is 200 cents.",
    "how much should i tip on $85": "For a tip on $85, 10% is $8.50, 15% is $12.75 and 20% is $17.",
    "a coat costs $40 and it's 25% off, how much is it": "$40 minus 25% is $30.",
    "how much do i save with 20% off $80": "20% of $80 is $16.",
    "the bill is $84 and there are 4 of us, how much each": "$84 divided by 4 is $21.",
    "if a price goes from 20 to 25 what's the percent change": "The increase from 20 to 25 is 25%.",
}
DECLINED = [
    "solve x squared equals 9",
    "x + y = 4",
    "what are the factors of 2.5",
    "what are the factors of 99999999999999999999",
    "what is the millionth prime number",
    "list the first 5000 multiples of 3",
    "what is the value of the 7 in 771",
    "what is binary 102 in decimal",
    "what number is IC",
    "what is CD",
    "what is mix",
    "what's three quarters",
    "how many quarters in a football game",
]
SPOKEN = {
    "49 in roman numerals": "forty-nine in Roman numerals is X L I X.",
    "what number is XIV": "The Roman numeral X I V is fourteen.",
    "what's 13 in binary": "thirteen in binary is one one zero one.",
    "what's the eleventh square number": "one hundred twenty-one is the eleventh square number.",
}


def test_answers(bundled):
    ask = bundled()
    assert {question: ask(question).answer for question in ANSWERS} == ANSWERS
    assert {question: ask(question).to_json()["spoken"] for question in SPOKEN} == SPOKEN


def test_declines(bundled):
    ask = bundled()
    assert [question for question in DECLINED if ask(question).skill == "calculator"] == []


def test_british_coins(bundled):
    ask = bundled('[location]\ntimezone = "Europe/London"\ncountry = "GB"')
    assert ask("how many 20p coins in 2 pounds").answer == "£2 is ten 20p coins."
    assert ask("how many 50ps in five pounds").answer == "£5 is ten 50p coins."
    assert ask("what coins make 45p").answer == "45p is two 20p coins and one 5p coin."


def test_every_roman_numeral_reads_back():
    assert to_roman(1994) == "MCMXCIV"
    assert all(from_roman(to_roman(number)) == number for number in range(1, 4000))


@pytest.mark.parametrize("number", [1, 2, 97, 360, 1001, 1024])
def test_factors_and_bases_agree_with_plain_arithmetic(number):
    assert factors_of(number) == [each for each in range(1, number + 1) if number % each == 0]
    assert math.prod(prime_factors(number)) == number
    assert all(int(in_base(number, base), base) == number for base in range(2, 17))


def test_a_root_can_be_worked_on(bundled):
    ask = bundled()
    ask("solve 3x = 1")
    assert ask("times six").mouth == "2"
