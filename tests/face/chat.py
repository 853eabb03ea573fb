import html
import re

TAG = re.compile(r'<meta (?:property|name)="((?:og|twitter):[\w:]+)" content="([^"]*)">')


def unfolded(reply):
    """What a chat reads of a page."""
    return {name: html.unescape(content) for name, content in TAG.findall(reply.text)}
