"""A very small clinic, for tests that train with a tiny encoder."""

TRIPLES = """head\trelation\ttail
感冒\t症状\t咳嗽
感冒\t症状\t头痛
感冒\t常用药\t布洛芬
胃炎\t症状\t腹痛
胃炎\t检查\t胃镜
肺炎\t症状\t咳嗽
肺炎\t检查\tCT
"""
ENTITIES = """name\ttype\taliases
感冒\tdisease\t
胃炎\tdisease\t
肺炎\tdisease\t
咳嗽\tsymptom\t
头痛\tsymptom\t头疼
腹痛\tsymptom\t
布洛芬\tdrug\t
胃镜\tcheck\t
CT\tcheck\t
"""
EXAMPLES = {
    "ask_price": [
        "做胃镜多少钱",
        "CT要多少钱",
        "挂号费是多少钱",
        "看感冒花多少钱",
        "一共多少钱",
        "这要多少钱呢",
    ],
    "ask_hours": [
        "你们几点开门",
        "几点下班",
        "周末几点开门",
        "早上几点开",
        "门诊几点关门",
        "晚上到几点",
    ],
    "ask_department": [
        "头痛挂什么科",
        "咳嗽看什么科",
        "腹痛该去什么科",
        "胃炎是什么科",
        "我要挂什么科室",
        "应该看哪个科",
    ],
    "ask_dosage": [
        "布洛芬一天吃几片",
        "这个药吃几片",
        "一次吃几片",
        "每天吃几片药",
        "孩子吃几片",
        "最多能吃几片",
    ],
}


def write_graph(folder):
    (folder / "entities.tsv").write_text(ENTITIES)
    (folder / "triples.tsv").write_text(TRIPLES)
    return folder / "triples.tsv"
