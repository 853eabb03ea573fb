"""The words of clues and stories, as data.

A kind of fact has a plain statement, then its oblique wordings. Each wording is one sentence.
"""
