"""Words that headers use, without accents or capitals. They are hints: values come first."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that say nothing alone.
FILLERS = _words(
    "of per the in and de du des del da do di la le der von im raw label value new old original "
    "min max mean avg approx est cal top bottom upper lower start end from to begin beg mid "
    "median m cm mm km g gr kg l ml ha sq sqm m2 m3 asl"
)
NUMBERING = _words(
    "id ids fid uid objectid no nr num number nummer numero numer cislo n° code codigo codice key "
    "ident identifier index label name nom nombre nome naam nazwa nazev navn namn inv reference "
    "ref номер название 番号 번호 编号"
)
# Where finds come from: the deposit itself, the site, and what holds several of either.
CONTEXTS = _words(
    "context ctx cxt unit level layer locus spit stratum strat horizon provenience provenance su "
    "us ue room grave burial tomb feature pit house hoard deposit structure plot quadrat station "
    "befund schicht kontext grab grube komplex contexte couche niveau fait tombe sepulture "
    "contexto contesto nivel capa camada estrato unidad unidade strato tomba tumba parcela spoor "
    "laag warstwa obiekt grob vrstva objekt hrob lager anlaggning слой погребение 遺構 유구 单位"
)
SITES = _words(
    "site sites sitename locality location settlement cemetery fundstelle fundort fundplatz "
    "standort gisement lieu sitio sito yacimiento localidad localita vindplaats stanowisko "
    "lokalita lokal памятник 遺跡 유적 遗址"
)
AREAS = _words(
    "trench square sq quad area sector zone region transect schnitt flache quadrant carre secteur "
    "sondage cuadro cuadricula zona werkput put раскоп"
)
SAMPLES = _words(
    "sample assemblage specimen lot bag row node object reading record entry obs probe "
    "echantillon muestra amostra campione monster образец 試料 시료 样品"
)
DATES = _words(
    "phase period year years yr date dating age chronology begdate enddate startdate century "
    "month day time duration bp bc bce ad ce calbp ka tpq taq fase periode periodo epoque ano "
    "anno annee jahr jaar datum datierung datation datering fecha edad cronologia okres год дата "
    "時期 時代 시기"
)
GROUPS = _words("kiln group groupe gruppe grupo cluster sex page")
# What a find is: the finest classes, broader ones, and the variables of a long table.
TYPES = _words(
    "type types typ tipo typology taxon taxa taxonomy species spp sp ware wares fabric form forme "
    "forma shape motif espece especes especie especies specie art arten tierart soort gatunek "
    "druh вид тип 型式 器種 기종"
)
CLASSES = _words(
    "class category code genus family artefact artifact find finds item material description "
    "pottery ceramic decoration style categorie categoria kategorie classe clase fundart beigabe "
    "ware objet objeto oggetto estilo materiaal 遺物 유물"
)
MEASURED = _words("element elements oxide oxides variable variables parameter analyte")
COUNTS = _words(
    "count counts quantity qty ct sherds pieces fragments frags nisp mni nmi mnv frequency freq "
    "abundance individuals anzahl menge stuck nb effectif quantite cantidad quantidade quantita "
    "abundancia aantal antal antall liczba pocet количество 点数 수량 数量"
)
# Alone, these are a count unless they number the rows.
BARE_COUNTS = _words("n no nr num number nombre numero total")
AMOUNTS = _words(
    "weight mass wt grams amount gewicht poids masse peso waga vikt eve ppm value valeur valor "
    "wert percent percentage pct proportion cover вес 重量"
)
SIZES = _words(
    "length len width breadth height thickness thick diameter diam radius circumference angle "
    "size lange laenge breite hohe dicke durchmesser longueur largeur hauteur epaisseur diametre "
    "largo ancho alto altura espesor grosor diametro comprimento largura espessura lunghezza "
    "larghezza altezza spessore lengte breedte dikte длина ширина толщина"
)
# These describe a sample's surroundings or extent, rather than what it holds.
SURROUNDINGS = _words(
    "depth elevation elev altitude alt z area volume vol litres liters density temperature temp "
    "slope distance tiefe volumen profondeur surface profundidad profundidade profondita diepte "
    "глубина 深度"
)
DISTANCES = _words("distance distances dist km miles cost dissimilarity length")
TOTALS = _words(
    "total totals tot sum sums summe gesamt somme totale totaal suma soma summa razem celkem σ "
    "всего итого 合計 合计 합계"
)
ERRORS = _words(
    "error err errors std stdev deviation sigma σ unc uncertainty rsd lod fehler erreur"
)
ELEMENTS = _words(
    "h he li be b c n o f ne na mg al si p s cl ar k ca sc ti v cr mn fe co ni cu zn ga ge as se "
    "br kr rb sr y zr nb mo tc ru rh pd ag cd in sn sb te i xe cs ba la ce pr nd pm sm eu gd tb "
    "dy ho er tm yb lu hf ta w re os ir pt au hg tl pb bi po ra th pa u"
)
