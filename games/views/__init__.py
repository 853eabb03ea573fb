"""Each view authorises, parses, calls one service and renders."""
