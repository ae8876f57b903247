"""Values that fit a message's declared type, so that they get past its decoder."""

from random import Random

from msgspec import inspect

_USUAL_NUMBERS = (0, 1, 1, 1, 2, 2, 3, 4, 5, 6, 10, 20, 100, 110, 500, 1000)
_WORDS = ("", "", "holdem", "omaha", "stud", "razz", "horse", "As", "2c", "Kd", "\0", "ñ" * 40)


def example(kind: inspect.Type, random: Random) -> object:
    match kind:
        case inspect.Metadata():
            return example(kind.type, random)
        case inspect.UnionType():
            return example(random.choice(kind.types), random)
        case inspect.StructType():
            tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
            share = min(0.6, 3 / (len(kind.fields) or 1))
            given = [f for f in kind.fields if f.required or random.random() < share]
            return tag | {field.encode_name: example(field.type, random) for field in given}
        case inspect.IntType():
            least = -(2**63) if kind.ge is None else kind.ge
            most = 2**64 if kind.le is None else kind.le
            number = random.choice((least, most) if random.random() < 0.1 else _USUAL_NUMBERS)
            return min(max(number, least), most)
        case inspect.StrType():
            return random.choice(_WORDS)[: kind.max_length]
        case inspect.BoolType():
            return random.random() < 0.5
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.TupleType():
            return [example(item, random) for item in kind.item_types]
        case inspect.CollectionType():
            count = max(random.randrange(4), kind.min_length or 0)
            return [example(kind.item_type, random) for _ in range(count)]
        case inspect.DictType():
            keys = [example(kind.key_type, random) for _ in range(random.randrange(5))]
            return {key: example(kind.value_type, random) for key in keys}
        case inspect.NoneType():
            return None
    raise NotImplementedError(kind)
