"""Random chains of operators give what plain Python gives, with much memory and with very little."""

import functools
from collections import Counter, defaultdict, namedtuple
from operator import add
from random import Random

import pytest

from pyspark import StorageLevel

Point = namedtuple("Point", "x y")

KEYS = {
    "int": lambda n: n - 3,
    "str": lambda n: f"key\0{n}" if n == 5 else f"열쇠 {n}",
    "tuple": lambda n: (n % 3, str(n)),
    "named": lambda n: Point(n % 3, n),
    "mixed": lambda n: [n, str(n), (None, n), None, n + 0.5, frozenset([n, None])][n % 6],
}


def grouped(pairs):
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def reduced(pairs, function):
    return [(key, functools.reduce(function, values)) for key, values in grouped(pairs).items()]


def mix(pair):
    return (7 * (pair[0] or 0) + 3 * (pair[1] or 0) + (pair[0] is None) + 2 * (pair[1] is None)) % 1009


def joined(left, right, keeps_left, keeps_right):
    lefts, rights = grouped(left), grouped(right)
    return [
        (key, mix((one, other)))
        for key in lefts.keys() | rights.keys()
        for one in lefts.get(key, [None] * keeps_right)
        for other in rights.get(key, [None] * keeps_left)
    ]


def cogrouped(left, right):
    lefts, rights = grouped(left), grouped(right)
    return [(key, mix((sum(lefts[key]), len(rights[key])))) for key in lefts.keys() | rights.keys()]


def without(left, right):
    taken = {key for key, _ in right}
    return [pair for pair in left if pair[0] not in taken]


def twice(value):
    return [value, value + 1][: value % 3]


# Each takes an RDD and a number of partitions, and has a model on lists.
UNARY = {
    "mapValues": (lambda r, n: r.mapValues(lambda v: v + 1), lambda p: [(k, v + 1) for k, v in p]),
    "map": (lambda r, n: r.map(lambda p: (p[0], p[1] * 3)), lambda p: [(k, v * 3) for k, v in p]),
    "filter": (lambda r, n: r.filter(lambda p: p[1] % 5), lambda p: [(k, v) for k, v in p if v % 5]),
    "flatMapValues": (lambda r, n: r.flatMapValues(twice), lambda p: [(k, w) for k, v in p for w in twice(v)]),
    "glom": (lambda r, n: r.glom().flatMap(reversed), list),
    "reduceByKey": (lambda r, n: r.reduceByKey(add, n), lambda p: reduced(p, add)),
    "foldByKey": (lambda r, n: r.foldByKey(0, max, n), lambda p: reduced(p, max)),
    "countKeys": (
        lambda r, n: r.keys().map(lambda k: (k, 1)).reduceByKey(lambda a, b: a + b, n),
        lambda p: list(Counter(k for k, _ in p).items()),
    ),
    "aggregateByKey": (
        lambda r, n: r.aggregateByKey([], lambda a, v: a.append(v) or a, add, n).mapValues(sum),
        lambda p: reduced(p, add),
    ),
    "groupByKey": (
        lambda r, n: r.groupByKey(n).mapValues(lambda group: sum(group) + len(group) + max(group)),
        lambda p: [(k, sum(group) + len(group) + max(group)) for k, group in grouped(p).items()],
    ),
    "cachedGroups": (lambda r, n: r.groupByKey(n).cache().flatMapValues(iter), list),
    "distinct": (lambda r, n: r.distinct(n), lambda p: list(set(p))),
    "partitionBy": (lambda r, n: r.partitionBy(n), list),
    "repartition": (lambda r, n: r.repartition(n), list),
    "coalesce": (lambda r, n: r.coalesce(n), list),
    "sortBy": (lambda r, n: r.sortBy(lambda p: p[1], n % 2 == 0, n), list),
    "zip": (lambda r, n: r.keys().zip(r.values()), list),
    "cache": (lambda r, n: r.map(tuple, True).cache(), list),
    "disk": (lambda r, n: r.map(tuple).persist(StorageLevel.DISK_ONLY), list),
}

BINARY = {
    "join": (lambda r, o, n: r.join(o, n).mapValues(mix), lambda p, q: joined(p, q, False, False)),
    "left": (lambda r, o, n: r.leftOuterJoin(o, n).mapValues(mix), lambda p, q: joined(p, q, True, False)),
    "right": (lambda r, o, n: r.rightOuterJoin(o, n).mapValues(mix), lambda p, q: joined(p, q, False, True)),
    "full": (lambda r, o, n: r.fullOuterJoin(o, n).mapValues(mix), lambda p, q: joined(p, q, True, True)),
    "cogroup": (lambda r, o, n: r.cogroup(o, n).mapValues(lambda g: mix((sum(g[0]), len(g[1])))), cogrouped),
    "subtractByKey": (lambda r, o, n: r.subtractByKey(o, n), without),
    "intersection": (lambda r, o, n: r.intersection(o).partitionBy(n), lambda p, q: list(set(p) & set(q))),
    "union": (lambda r, o, n: r.union(o), add),
}


def check_chain(sc, seed):
    random = Random(seed)
    key = KEYS[random.choice(list(KEYS))]
    variety = random.choice([40, 1500])

    def source(count, hot):
        pairs = [
            (key(0 if random.random() < hot else random.randrange(variety)), random.randrange(50)) for _ in range(count)
        ]
        return sc.parallelize(pairs, random.randint(1, 3)), pairs

    rdd, model = source(random.choice([0, 30, 2500, 2500]), hot=0.3)
    chain = []
    for _ in range(random.randint(2, 5)):
        name, partitions = random.choice([*UNARY, *BINARY]), random.randint(1, 3)
        chain.append((name, partitions))
        if name in UNARY:
            rdd, model = UNARY[name][0](rdd, partitions), UNARY[name][1](model)
        else:
            other, pairs = source(variety, hot=0)
            if random.random() < 0.5:
                other, pairs = other.reduceByKey(max, partitions), reduced(pairs, max)
            rdd, model = BINARY[name][0](rdd, other, partitions), BINARY[name][1](model, pairs)
    found = rdd.collect()
    assert Counter(found) == Counter(model), chain
    assert rdd.collect() == found, chain


@pytest.mark.parametrize("seed", range(40))
def test_a_random_chain_gives_the_models_answer(sc, seed):
    check_chain(sc, seed)


@pytest.mark.parametrize("seed", range(20, 60))
def test_a_random_chain_that_spills_gives_the_models_answer(cramped, seed):
    check_chain(cramped, seed)
