"""Reading a file as a user does, who answers its questions."""

from pathlib import Path

from coinnet_gui.core.work import silent
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.questions import read_with_questions
from coinnet_gui.files.readers.reading import Reading
from coinnet_gui.files.readers.source import Source
from coinnet_gui.project.project import Project
from coinnet_gui.settings.recipe import Settings

AWKWARD = Path(__file__).parent / "awkward"

# For each file: the start of each answer to click, beyond the likely ones; how many questions it
# raises; and what results.
AWKWARD_READINGS = {
    "ordinary_words_in_types.csv": ([], 0, "5 contexts × 6 types, 55 finds"),
    "letter_g_type.csv": ([], 0, "4 contexts × 4 types, 96 finds"),
    "letter_g_code.csv": ([], 0, "4 contexts × 4 types, 96 finds"),
    "type_named_weight.csv": ([], 0, "4 contexts × 4 types, 66 finds"),
    "dates_lower_upper.csv": ([], 0, "4 contexts × 3 types, 21 finds"),
    "depth_beside_counts.csv": ([], 0, "4 contexts × 4 types, 54 finds"),
    "percent_and_volume.csv": ([], 0, "4 contexts × 4 types, 21 finds"),
    "levels_as_type.csv": ([], 0, "4 contexts × 3 types, 177 finds"),
    "measurements_with_id_date.csv": ([], 0, "4 samples × 3 variables"),
    "error_columns.csv": ([], 0, "4 samples × 3 variables"),
    "xy_as_variables.csv": ([], 0, "4 samples × 6 variables"),
    "unknown_coordinates.csv": ([], 0, "4 contexts × 3 types, 21 finds"),
    "sparse_measurements.csv": (["Fill with the median"], 1, "5 samples × 5 variables"),
    "method_row_as_header.csv": ([], 0, "4 samples × 12 variables"),
    "footnote_as_type.csv": ([], 0, "3 contexts × 3 types, 82 finds"),
    "group_column_then_taxa.csv": ([], 1, "3 contexts × 5 types, 57 finds"),
    "site_and_sample_label.csv": (["Keep them apart"], 1, "5 samples × 3 variables"),
    "two_tables_stacked.csv": ([], 1, "3 contexts × 3 types, 12 finds"),
    "two_tables_stacked_uneven.csv": (["Count each"], 2, "3 contexts × 3 types, 12 finds"),
    "settings_sheet_first.xlsx": ([], 0, "3 samples × 3 variables"),
    "catalogue_one_row_a_bone.csv": ([], 0, "3 contexts × 3 types, 11 finds"),
    "catalogue_long_headers.csv": ([], 0, "3 contexts × 4 types, 142 finds"),
    "catalogue_element_as_type.csv": ([], 0, "3 contexts × 3 types, 18 finds"),
    "catalogue_no_count.csv": ([], 0, "3 contexts × 3 types, 7 finds"),
    "north_south_as_no.csv": ([], 0, "3 contexts × 3 types, 7 finds"),
    "catalogue_repeated_header.csv": ([], 0, "3 contexts × 3 types, 17 finds"),
    "merged_count.xlsx": ([], 0, "4 contexts × 3 types, 27 finds"),
    "percent_text_and_format.xlsx": ([], 0, "4 contexts × 3 types"),
    "links_nodeid.csv": ([], 0, "5 nodes, 5 links"),
    "links_from_site.csv": ([], 0, "4 nodes, 4 links"),
    "capital_weight.graphml": ([], 0, "3 nodes, 2 links"),
    "gephi_0_9.gexf": ([], 0, "3 nodes, 2 links"),
    "mixed_directions.graphml": ([], 0, "3 nodes, 2 links"),
    "two_mode_matrix.net": ([], 0, "5 nodes, 4 links"),
    "two_networks.paj": (["second"], 1, "3 nodes, 2 links"),
    "relation_prefix.net": ([], 0, "3 nodes, 2 links"),
}
PUBLISHED_READINGS = {
    "loire.csv": ([], 0, "332 contexts × 326 types, 29,307 finds"),
    "Compiegne.csv": ([], 0, "5 contexts × 16 types, 179,530 finds"),
    "barentsfish.csv": ([], 0, "89 contexts × 30 types, 63,896 finds"),
    "Seoke_pxrf.csv": (["Fill with zero"], 1, "558 samples × 39 variables"),
    "Wankarani_siteinfo.csv": (["Fill with the median"], 1, "135 samples × 4 variables"),
    "Himalaya_visibility.csv": ([], 1, "191 nodes, 346 links"),
    "Hispania_roads.csv": (["Lengths"], 1, "89 nodes, 127 links"),
    "Guadalquivir.csv": ([], 0, "86 nodes, 3,654 similarities other than 0"),
    "antwerp.csv": ([], 0, "180 samples × 13 variables"),
    "verre.csv": (["Keep them apart", "Fill with the median"], 3, "398 samples × 10 variables"),
    "AtlantPottery.csv": ([], 2, "8 contexts × 9 types, 138 finds"),
    "t_Obj_VerzPos.csv": ([], 1, "208 contexts × 28 types, 542 finds"),
    "Kanmer_charcoal.csv": ([], 1, "10 contexts × 29 types, 1,222 finds"),
    "Spirit_Cave.csv": (["Rows 31"], 1, "4 contexts × 28 types"),
    "Zvejnieki.csv": ([], 1, "145 contexts × 33 types, 2,500 finds"),
    "DAACS_inventory.csv": ([], 0, "182 contexts × 182 types, 11,769 finds"),
    "varna_bs1.csv": ([], 0, "50 contexts × 18 types, 1,169 finds"),
}


def answered(path, *clicks, **choices):
    """The outcome once the answers that start with `clicks` are given, and else the likely ones."""

    def check(dataset, settings):
        Project(dataset, settings).builder

    reading, answers = Reading(Source.file(path), ImportChoices(**choices)), {}
    outcome = read_with_questions(reading, Settings(), check, silent)
    for click in clicks:
        answers |= next(
            {question.message: value}
            for question, _ in outcome.questions
            for value, wording in question.choices.items()
            if wording.startswith(click)
        )
        outcome = read_with_questions(reading, Settings(), check, silent, answers)
    return outcome


def compared(outcome):
    return outcome.dataset.content.columns.labels.tolist()


def asked(outcome):
    return [question.message for question, _ in outcome.questions]
