import inspect
import unittest

import krasa
from krasa import _native

# Other spellings, and options that shape only formats which Python does not write.
# `annotate` is a function of its own.
UNLISTED = {"annotate", "all_defenses", "rating", "format", "bom", "letters", "fields", "puzzle"}
INPUTS = {"known", "liked", "disliked", "published"}


def keywords(function):
    parameters = inspect.signature(function).parameters.values()
    return {parameter.name.removesuffix("_") for parameter in parameters if parameter.kind == parameter.KEYWORD_ONLY}


class Signatures(unittest.TestCase):
    def test_each_function_has_a_keyword_for_each_option_of_its_command(self):
        for name in ["solve", "score", "explain", "improve", "rank", "mine", "compose", "fit"]:
            with self.subTest(name):
                options = set(_native.option_names(name)) - UNLISTED
                if name in ("solve", "fit"):
                    options.remove("amounts")
                if name != "solve":
                    options.remove("column")
                self.assertEqual(keywords(getattr(krasa, name)) - INPUTS, options)

    def test_an_error_names_the_keyword_and_no_flag(self):
        for options, message in [
            ({"max_mate": 0}, "max_mate: 0 is not in 1..=127"),
            ({"mates": 2}, "mates: there is no such option"),
            ({"mate": "two"}, "mate: `two` is not a whole number of 0 or more"),
            ({"first": True, "tree": True}, "first cannot be used with tree"),
        ]:
            with self.subTest(options), self.assertRaises(ValueError) as raised:
                krasa.solve("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", **options)
            self.assertEqual(str(raised.exception), message)
