"""The words that show a theme, in English and then Russian.

Each is a dictionary form, which `themes` inflects. A word with a common second meaning (bass,
rock, train, лук) is left out: a reader must agree with the clue.
"""

THEMES = {
    "animals": """animal pet cat kitten dog puppy wolf wolves fox horse rabbit hare lion tiger
        deer otter badger hedgehog panda squirrel raccoon elephant monkey frog snake turtle goat
        sheep cow pig hamster mice vet veterinarian zoo zookeeper whale
        животное кот кошка котёнок котик собака пёс щенок волк лиса лошадь конь заяц кролик тигр
        медведь олень выдра ёж ёжик белка енот слон змея хомяк ветеринар зоопарк кит""",
    "birds": """bird birdwatching owl raven crow sparrow eagle hawk falcon parrot penguin swan
        heron pigeon magpie seagull feather goose geese
        птица сова филин ворон ворона воробей орёл ястреб сокол попугай пингвин лебедь голубь
        чайка гусь""",
    "water": """water sea seaside ocean river lake pond waterfall harbour harbor beach coast
        island boat ship sail sailing sailor swim swimming swimmer diving diver fishing fisherman
        surfing lighthouse whale kayak kayaking
        вода море морской океан река озеро пруд водопад пляж остров лодка корабль парус моряк
        плавание рыбалка рыбак маяк кит""",
    "music": """music musical musician song sing singing singer guitar guitarist piano pianist
        violin cello drum drummer flute trumpet jazz opera choir orchestra melody composer concert
        музыка музыкальный музыкант песня пение певец певица гитара пианино скрипка барабан флейта
        джаз опера хор оркестр мелодия композитор концерт""",
    "books": """book bookshop bookseller bookworm reading reader novel novelist poem poet poetry
        library librarian writer author literature fiction
        книга книжный чтение читать читаю стихи поэт поэзия библиотека библиотекарь писатель
        литература""",
    "food": """food cook cooking chef bake baking baker bakery bread cake pie pizza soup cheese
        chocolate biscuit pancake pasta sushi dinner breakfast kitchen restaurant
        еда кулинария повар пекарь выпечка хлеб торт пирог пицца суп борщ сыр шоколад блины
        пельмени ужин завтрак кухня ресторан""",
    "drink": """tea teapot coffee espresso barista beer wine whisky brewer bartender lemonade
        чай чайник кофе бариста пиво вино бармен квас лимонад""",
    "weather": """weather rain rainy storm stormy thunder lightning wind windy fog foggy mist
        cloud cloudy rainbow sunshine snow snowy blizzard meteorologist
        погода дождь гроза гром ветер ветра туман облако туча радуга снег метель буря""",
    "winter": """winter snow snowy snowman blizzard frost ice glacier arctic ski skiing
        зима зимний снег снеговик метель мороз лёд ледник лыжи""",
    "night": """night midnight nightfall nocturnal moon moonlight dusk twilight insomnia
        ночь ночной полночь луна лунный сумерки бессонница""",
    "space": """star stargazing planet galaxy comet rocket astronaut astronomy astronomer cosmos
        telescope orbit moon spaceship
        звезда звёздный планета галактика комета ракета космонавт астроном астрономия космос
        телескоп луна""",
    "machines": """machine robot engine engineer engineering mechanic computer laptop programmer
        programming software electronics car motorbike motorcycle tractor clockwork
        машина робот двигатель инженер механик компьютер программист программирование электроника
        автомобиль мотоцикл трактор""",
    "sport": """sport football footballer soccer tennis hockey basketball volleyball rugby golf
        marathon jogging cycling cyclist boxing gym athlete swimming ski skiing climbing judo
        hiking
        спорт спортсмен футбол теннис хоккей баскетбол волейбол марафон бег велоспорт плавание
        лыжи дзюдо""",
    "travel": """travel travelling traveling traveller traveler journey voyage road passport
        suitcase backpacking hiking tourist tourism railway airport pilot nomad
        путешествие путешествовать путешественник странник паспорт чемодан поход турист туризм
        поезд аэропорт пилот""",
    "plants": """garden gardening gardener flower florist tulip sunflower cactus tree oak birch
        forest woods fern moss botany botanist
        сад садовник садоводство огород растение цветок цветы роза тюльпан кактус дерево дуб
        берёза лес лесной ботаника""",
    "mountains": """mountain mountaineering hill cliff volcano alps highland canyon
        гора горный холм скала вулкан альпинизм альпинист""",
    "fire": """fire firefighter flame bonfire campfire candle ember volcano firework
        огонь огня пламя костёр свеча пожар пожарный вулкан фейерверк""",
    "art": """art artist painting painter drawing sketching sculpture sculptor pottery
        illustrator photography photographer watercolour
        искусство художник художница живопись рисование рисую скульптор скульптура фотограф""",
    "stage": """film movie cinema theatre theater actor actress ballet dance dancing dancer anime
        фильм кино театр актёр актриса балет танец танцы аниме""",
    "games": """game gaming gamer chess poker dice puzzle crossword sudoku
        игра геймер шахматы шашки покер головоломка кроссворд судоку""",
    "learning": """school teacher student university professor science scientist physics
        physicist chemistry chemist biology maths math mathematics historian tutor
        школа учитель учительница студент студентка университет профессор наука учёный физика
        химия биология математика историк преподаватель""",
    "medicine": """doctor nurse medic medicine surgeon dentist pharmacist hospital paramedic
        врач доктор медсестра медик медицина хирург стоматолог фармацевт больница""",
    "magic": """magic wizard witch mage sorcerer dragon fairy elf elves ghost vampire unicorn
        магия маг волшебник ведьма колдун дракон фея эльф призрак вампир единорог""",
    "time": """time clock clockwork hour hourglass minute tomorrow yesterday calendar eternity
        время времени часы минута завтра вчера календарь вечность""",
}

# Inflections of the words above that are more often some other word.
FALSE_FRIENDS = frozenset({"times", "еду", "горе", "мор", "вина", "вину", "вине", "беги"})
THEMES["animals"] += " " + THEMES["birds"]
