"""The works that a methods paragraph may cite, by the way it cites them."""

REFERENCES = {
    "Aitchison 1986": (
        "Aitchison, J. (1986). The Statistical Analysis of Compositional Data. London: Chapman "
        "and Hall."
    ),
    "Benjamini & Hochberg 1995": (
        "Benjamini, Y. & Hochberg, Y. (1995). Controlling the false discovery rate. Journal of "
        "the Royal Statistical Society B 57, 289–300."
    ),
    "Benzécri 1973": (
        "Benzécri, J.-P. (1973). L’analyse des données. 2: L’analyse des correspondances. "
        "Paris: Dunod."
    ),
    "Brainerd 1951": (
        "Brainerd, G. W. (1951). The place of chronological ordering in archaeological "
        "analysis. American Antiquity 16, 301–313."
    ),
    "Bray & Curtis 1957": (
        "Bray, J. R. & Curtis, J. T. (1957). An ordination of the upland forest communities of "
        "southern Wisconsin. Ecological Monographs 27, 325–349."
    ),
    "Breiger 1974": (
        "Breiger, R. L. (1974). The duality of persons and groups. Social Forces 53, 181–190."
    ),
    "Costa 2022": (
        "Costa, L. da F. (2022). Coincidence complex networks. Journal of Physics: Complexity "
        "3, 015012."
    ),
    "Dice 1945": (
        "Dice, L. R. (1945). Measures of the amount of ecologic association between species. "
        "Ecology 26, 297–302."
    ),
    "Fruchterman & Reingold 1991": (
        "Fruchterman, T. M. J. & Reingold, E. M. (1991). Graph drawing by force-directed "
        "placement. Software: Practice and Experience 21, 1129–1164."
    ),
    "Hennig 2007": (
        "Hennig, C. (2007). Cluster-wise assessment of cluster stability. Computational "
        "Statistics & Data Analysis 52, 258–271."
    ),
    "Horn 1966": (
        "Horn, H. S. (1966). Measurement of “overlap” in comparative ecological studies. The "
        "American Naturalist 100, 419–424."
    ),
    "Hubert & Arabie 1985": (
        "Hubert, L. & Arabie, P. (1985). Comparing partitions. Journal of Classification 2, "
        "193–218."
    ),
    "Jaccard 1901": (
        "Jaccard, P. (1901). Étude comparative de la distribution florale dans une portion des "
        "Alpes et du Jura. Bulletin de la Société Vaudoise des Sciences Naturelles 37, 547–579."
    ),
    "Pearson 1895": (
        "Pearson, K. (1895). Note on regression and inheritance in the case of two parents. "
        "Proceedings of the Royal Society of London 58, 240–242."
    ),
    "Roberts et al. 2012": (
        "Roberts, J. M., Mills, B. J., Clark, J. J., Haas, W. R., Huntley, D. L. & Trowbridge, "
        "M. A. (2012). A method for chronological apportioning of ceramic assemblages. Journal of "
        "Archaeological Science 39, 1513–1520."
    ),
    "Robinson 1951": (
        "Robinson, W. S. (1951). A method for chronologically ordering archaeological deposits. "
        "American Antiquity 16, 293–301."
    ),
    "Salton & McGill 1983": (
        "Salton, G. & McGill, M. J. (1983). Introduction to Modern Information Retrieval. New "
        "York: McGraw-Hill."
    ),
    "Simpson 1943": (
        "Simpson, G. G. (1943). Mammals and the nature of continents. American Journal of "
        "Science 241, 1–31."
    ),
    "Sørensen 1948": (
        "Sørensen, T. (1948). A method of establishing groups of equal amplitude in plant "
        "sociology based on similarity of species content. Biologiske Skrifter 5, 1–34."
    ),
    "Strona et al. 2014": (
        "Strona, G., Nappo, D., Boccacci, F., Fattorini, S. & San-Miguel-Ayanz, J. (2014). A "
        "fast and unbiased procedure to randomize ecological binary matrices with fixed row and "
        "column totals. Nature Communications 5, 4114."
    ),
    "Szymkiewicz 1934": (
        "Szymkiewicz, D. (1934). Une contribution statistique à la géographie floristique. Acta "
        "Societatis Botanicorum Poloniae 11, 249–265."
    ),
    "Tang et al. 2016": (
        "Tang, J., Liu, J., Zhang, M. & Mei, Q. (2016). Visualizing large-scale and "
        "high-dimensional data. Proceedings of the 25th International Conference on World Wide "
        "Web, 287–297."
    ),
    "Traag et al. 2019": (
        "Traag, V. A., Waltman, L. & van Eck, N. J. (2019). From Louvain to Leiden: "
        "guaranteeing well-connected communities. Scientific Reports 9, 5233."
    ),
}
