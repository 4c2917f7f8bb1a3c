import json

import pytest

ODD_VALUES = [None, True, -1, 2.5, 1e308, 10**400, "", "x", "\ud800", [], [[]], [None], {}, {"__proto__": 1}]


@pytest.fixture
def setup(document):
    return {key: value for key, value in document.items() if key != "rows"}


@pytest.fixture
def mutate():
    """`mutate(value, random)`: its JSON, with one part replaced, removed or repeated."""

    def places(value):
        keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
        return [place for key in keys for place in [(value, key), *places(value[key])]]

    def mutate(value, random):
        value = json.loads(json.dumps(value))
        holder, key = random.choice(places(value))
        choice = random.random()
        if choice < 0.15:
            del holder[key]
        elif choice < 0.3 and isinstance(holder, list):
            holder.append(holder[key])
        else:
            holder[key] = random.choice(ODD_VALUES)
        return value

    return mutate


@pytest.fixture
def scramble():
    """`scramble(text, random)`: bytes with a short stretch overwritten, removed or put in."""

    def scramble(text, random):
        at = random.randrange(len(text))
        noise = bytes(random.choices(b'[]{}",:\\\n09azZ\xff\x00', k=random.randrange(4)))
        return text[:at] + noise + text[at + random.randrange(4) :]

    return scramble
