"""Each row is a source, a faithful retelling, and one with a single fact changed."""

import pytest

from tests.core.checks.stories import against_text, errors

NUMBERS = [
    ("sold 1.5 million copies", "terjual 1,5 juta kopi", "terjual 15 juta kopi"),
    ("sold 1.5 million copies", "terjual 1.500.000 kopi", "punya 1,5 juta pemain"),
    ("has 2 billion players", "punya 2 miliar pemain", "punya 2 biliun pemain"),
    ("has 12,500 players", "punya 12.500 pemain", "punya 12,5 pemain"),
    ("adds three maps", "menambah tiga map", "menambah tujuh map"),
    ("adds twenty-five maps", "menambah dua puluh lima map", "menambah lima belas map"),
    ("has 250K players", "punya dua ratus lima puluh ribu pemain", "punya 250 pemain"),
    ("has half a million fans", "punya 500 ribu fans", "punya lima juta fans"),
    ("gets a third map", "dapat map ketiga", "dapat map keempat"),
    ("runs for two weeks", "berjalan 14 hari", "berjalan dua bulan"),
    ("gives 4 days for 2 years", "memberi 4 hari untuk 2 tahun", "memberi 4 hari untuk 4 tahun"),
    ("has 22.9 million players", "punya hampir 23 juta pemain", "punya 23 juta pemain"),
    ("has 2-3 million players", "punya 2 juta hingga 3 juta pemain", "punya 4 juta pemain"),
    ("is at patch 1.2.3", "sudah di patch 1.2.3", "sudah di patch 1.2.4"),
]
PRICES = [
    ("costs $29.99", "dijual US$29,99", "dijual US$39,99"),
    ("costs $29.99", "dijual 29,99 dolar", "dijual €29,99"),
    ("costs IDR 249,000", "dijual Rp249 ribu", "dijual Rp294.000"),
    ("is free for 30 days", "gratis 30 hari", "dijual US$30"),
]
DATES = [
    ("is out Feb. 11th", "rilis 11 Februari", "rilis 11 Maret"),
    ("is out on 3 May 2027", "rilis Mei 2027", "rilis 3 Mei 2028"),
    ("is out in May", "rilis bulan Mei", "rilis 5 Mei"),
    ("runs August 21-23", "digelar 21 sampai 23 Agustus", "digelar 21-24 Agustus"),
    ("is out 2027-02-11", "rilis Kamis, 11 Februari 2027", "rilis Jumat, 11 Februari 2027"),
    ("is out this fall", "rilis musim gugur (sekitar September–November)", "rilis musim semi"),
    ("is out February 11 at 6 p.m.", "rilis 11 Februari pukul 18.00", "rilis 12 Februari"),
]
PLATFORMS = [
    ("is on PlayStation 5", "ada di PS5", "ada di PS4"),
    ("is on PS4/5", "ada di PS4 dan PlayStation 5", "ada di PS5 Pro"),
    ("is on Steam", "ada di PC", "ada di Xbox"),
    ("is on Xbox Series X|S", "ada di Xbox Series S", "ada di Xbox One"),
    ("is on Xbox Series X and Xbox Series S", "ada di Xbox Series X dan Series S", "ada di PS5"),
    ("is on Xbox Series X", "ada di Series X", "ada di Xbox Series X|S"),
    ("is on Nintendo Switch 2", "ada di Switch 2", "ada di Switch"),
    ("is on iOS", "ada di mobile", "ada di Android"),
]
NAMES = [
    ("is by Electronic Arts", "digarap EA", "digarap Ubisoft"),
    ("is by Rina Wulandari", "digarap Wulandari", "digarap Rina Hartono"),
    ("is big in Japan and the US", "laris di Jepang dan Amerika Serikat", "laris di Jerman"),
    ("meets Pokémon", "bertemu Pokemon", "bertemu Digimon"),
]
TITLES = [
    ("follows Grand Harbor Tales VI", "menyusul GHT 6", "menyusul GHT 5"),
    ("follows GHT6 with 5 maps", "menyusul Grand Harbor Tales 6", "menyusul Grand Harbor Tales V"),
]
HEDGES = [
    ("is reportedly coming to PS5", "kabarnya hadir di PS5", "hadir di PS5"),
    ("is reportedly coming to PS5", "dilaporkan hadir di PS5", "berencana hadir di PS5"),
    ("allegedly copied a rival's map", "diduga meniru map rival", "terbukti meniru map rival"),
    ("is apparently coming to PS5", "rupanya hadir di PS5", "hadir di PS5"),
    ("is reportedly coming to PS5", "agaknya hadir di PS5", "pasti hadir di PS5"),
    ("may launch in March", "mungkin rilis Maret", "rilis Maret"),
    ("is expected to cost $70", "diperkirakan dijual US$70", "dijual US$70"),
    ("plans to add 4 maps", "berencana menambah 4 map", "sudah menambah 4 map"),
]
BOUNDS = [
    ("is up to 70% off", "diskon hingga 70%", "diskon 70%"),
    ("has about 80 staff", "punya sekitar 80 staf", "punya 80 staf"),
    ("has nearly 80 staff", "punya 80-an staf", "punya 80 staf"),
]
REVERSALS = [
    ("has been delayed to 2027", "ditunda ke 2027", "dimajukan ke 2027"),
    ("sales rose 20%", "penjualannya naik 20%", "penjualannya turun 20%"),
    ("will not come to PS5", "tidak hadir di PS5", "akan hadir di PS5"),
    ("will come to PS5", "akan hadir di PS5", "tidak akan hadir di PS5"),
    ("will launch on PS5", "bakal rilis di PS5", "batal rilis di PS5"),
    ("has been delayed to 2027", "ditunda ke 2027", "tidak jadi ditunda ke 2027"),
    ("is on Game Pass", "masuk Game Pass", "tidak masuk Game Pass"),
    ("has more than 40 maps", "punya 40 map", "punya kurang dari 40 map"),
    ("launches next month", "rilis bulan depan", "rilis tahun depan"),
]
KINDS = {
    "unsupported_number": NUMBERS,
    "unsupported_price": PRICES,
    "unsupported_date": DATES,
    "unsupported_platform": PLATFORMS,
    "unsupported_name": NAMES,
    "unsupported_title": TITLES,
    "lost_hedge": HEDGES,
    "lost_bound": BOUNDS,
    "reversed": REVERSALS,
}


@pytest.mark.parametrize(
    ("code", "source", "right", "wrong"), [(c, *row) for c, rows in KINDS.items() for row in rows]
)
def test_a_changed_fact_is_an_error(code, source, right, wrong):
    source = f"It seems fun to me.\n\nThe game Ashen Tide {source}."
    assert errors(against_text(f"Game Ashen Tide itu {right}.", source)) == []
    result = against_text(f"Game Ashen Tide itu {wrong}.", source)
    assert code in errors(result)
    assert all(finding.overridable and finding.words for finding in result.errors)


@pytest.mark.parametrize(
    ("stated", "right", "wrong"),
    [
        ("February 11, 2027 at 6 p.m. PT", "12 Feb 2027, 09.00 WIB", "12 Feb 2027, 08.00 WIB"),
        ("February 11, 2027 at 6 p.m. PT", "12 Februari jam 9 pagi", "11 Feb pukul 09.00 WIB"),
        ("February 11, 2027 at 6 p.m. PT", "12 Feb pukul 10.00 WITA", "11 Februari pukul 18.00"),
        ("July 8 at 6pm PT", "9 Juli pukul 08.00 WIB", "9 Juli pukul 09.00 WIB"),
        # Either side of America's clock changes, then of Europe's.
        ("March 13, 2027 at 6pm PT", "14 Maret pukul 09.00 WIB", "14 Maret pukul 08.00 WIB"),
        ("March 14, 2027 at 6pm PT", "15 Maret pukul 08.00 WIB", "15 Maret pukul 09.00 WIB"),
        ("November 6, 2027 at noon ET", "6 November pukul 23.00 WIB", "7 November pukul 00.00 WIB"),
        ("November 7, 2027 at noon ET", "8 November pukul 00.00 WIB", "7 November pukul 23.00 WIB"),
        ("27 March 2027 at 15:00 UK time", "27 Maret pukul 22.00 WIB", "27 Maret pukul 21.00 WIB"),
        ("28 March 2027 at 15:00 UK time", "28 Maret pukul 21.00 WIB", "28 Maret pukul 22.00 WIB"),
        ("December 31, 2026 at 9pm EST", "1 Jan 2027, 09.00 WIB", "1 Jan 2026, 09.00 WIB"),
        ("May 3 at 1am JST", "2 Mei pukul 23.00 WIB", "3 Mei pukul 23.00 WIB"),
        ("May 3 at 6pm PT / 2am BST", "4 Mei pukul 08.00 WIB", "3 Mei pukul 08.00 WIB"),
        ("May 3. Servers open at 6pm PT", "4 Mei pukul 08.00 WIB", "3 Mei pukul 08.00 WIB"),
        ("Friday at 9pm EDT", "Sabtu pukul 08.00 WIB", "Jumat pukul 08.00 WIB"),
        ("May 3 from 9-11am UTC+2", "3 Mei pukul 14.00-16.00 WIB", "3 Mei pukul 14.00-17.00 WIB"),
        # Ranges that pass midnight: theirs, ours, and both.
        ("May 3 from 10pm to 2am PT", "4 Mei pukul 12.00-16.00 WIB", "3 Mei pukul 16.00 WIB"),
        ("May 3 from 9am to 1pm PT", "3 Mei pukul 23.00-03.00 WIB", "3 Mei pukul 03.00 WIB"),
        ("May 3 from 11pm to 3am JST", "3 Mei pukul 21.00-01.00 WIB", "3 Mei pukul 01.00 WIB"),
        ("May 3 at 6 p.m.", "3 Mei pukul 18.00", "3 Mei pukul 18.00 WIB"),
    ],
)  # fmt: skip
def test_times_across_zones(stated, right, wrong):
    source = f"Ashen Tide launches on {stated}."
    assert errors(against_text(f"Ashen Tide rilis {right}.", source)) == []
    assert "unsupported_time" in errors(against_text(f"Ashen Tide rilis {wrong}.", source))


@pytest.mark.parametrize("opener", ["Tencent", "Quixel", "MoonWorks", "Nusara mengumumkan"])
def test_a_name_that_opens_a_sentence(opener):
    assert errors(against_text(f"{opener} membawa Ashen Tide ke PS5.")) == ["unsupported_name"]


@pytest.mark.parametrize("opener", ["Akhirnya", "Plot twist:", "Wah,", "Trailer ini", "HEBOH!"])
def test_an_ordinary_word_that_opens_a_sentence(opener):
    assert errors(against_text(f"{opener} Ashen Tide hadir di PS5.")) == []


def test_quotations():
    source = 'Ashen Tide is late. "We want to get the ending right, whatever it takes," it said.'
    assert errors(against_text('It said "we want to get the ending right".', source)) == []
    invented = against_text('It said "we want to get the money first".', source)
    assert errors(invented) == ["unsupported_quotation"]
    translated = against_text('Ashen Tide: "kami ingin akhir yang pas".', source)
    assert [(f.code, f.severity) for f in translated.findings] == [
        ("translated_quotation", "warning")
    ]
    unsaid = against_text('Ashen Tide: "kami ingin akhir yang pas".')
    assert errors(unsaid) == ["unsupported_quotation"]


def test_only_the_hedges_on_the_captions_own_claims_count():
    source = (
        "Ashen Tide launches on PS5 on May 3. You might remember Ashen Tide from the PS5 showcase. "
        "A film is reportedly in the works. The studio could hire 40 people next year."
    )
    assert errors(against_text("Ashen Tide rilis di PS5 pada 3 Mei.", source)) == []
    assert errors(against_text("Studionya merekrut 40 orang.", source)) == ["lost_hedge"]


def test_a_hedge_on_one_claim_does_not_cover_another():
    source = "Ashen Tide may cost $70. A Switch 2 port is reportedly planned."
    caption = "Harga Ashen Tide mungkin US$70. Port Switch 2 juga segera hadir."
    assert errors(against_text(caption, source)) == ["lost_hedge"]
    assert errors(against_text(f"RUMOR: {caption}", source)) == []


@pytest.mark.parametrize(
    "aside",
    [
        "Beli sebelum harganya naik lagi.",
        "Harganya sempat naik turun.",
        "Penantian berakhir 3 Mei.",
        "Diskonnya berlaku paling tidak 2 hari.",
    ],
)
def test_an_aside_is_no_reversal(aside):
    source = "The price of Ashen Tide falls on May 3 for at least 2 days."
    assert errors(against_text(f"Ashen Tide makin terjangkau. {aside}", source)) == []


def test_a_converted_price_needs_its_rate():
    caption = "Ashen Tide dijual US$29,99 atau sekitar Rp495.000"
    assert errors(against_text(f"{caption}.")) == ["unsupported_price"]
    assert errors(against_text(f"{caption} dengan kurs hari ini.")) == []
