//! Each kind of reason, where it must appear and where it must not. The lines are written out, so
//! that no change to an engine changes these cases.

use super::*;
use crate::catalog;
use Score::{Estimate, Exact, LossIn, WinIn};

const EVEN: Score = Estimate(0);
const BAD: Score = Estimate(-400);

/// The sentence and its cells, or nothing.
fn told(game: &str, position: &str, best: (&str, Score), played: (&str, Score)) -> String {
    let record = record(game, position, "");
    let [best, played] = [best, played].map(|given| line(&record, NodeId::ROOT, given));
    let reason = review::explain(
        catalog::reviewer(record.setup.kind),
        &record,
        NodeId::ROOT,
        &Finding { best, played, second: None },
    );
    reason.map(|reason| format!("{} {:?}", reason.message, reason.cells)).unwrap_or_default()
}

fn material(pieces: &str, best: &str, played: &str) -> String {
    told("chess", &format!("{pieces} w"), (best, EVEN), (played, BAD))
}

#[test]
fn mate_is_claimed_only_with_a_proof_and_its_line() {
    let ladder =
        |turn, best, played| told("chess", &format!("6k1/8/8/8/8/8/R7/1R2K3 {turn}"), best, played);
    let mated = "Kh8 Ra7 Kg8 Rb8";
    let allowed = ladder("b", ("Kg7", BAD), (mated, LossIn(4)));
    assert_eq!(allowed, "This allows mate within 2 moves. [a2, a7, h8]");
    assert_eq!(ladder("b", ("Kg7", EVEN), (mated, BAD)), "");
    assert_eq!(ladder("b", ("Kg7", BAD), (mated, LossIn(2))), "");
    assert_eq!(ladder("b", ("Kg7", BAD), ("Kh8 Ra7", LossIn(4))), "");
    assert_eq!(ladder("b", ("Kg7", LossIn(8)), (mated, LossIn(4))), "");
    let missed = ladder("w", ("Ra7 Kh8 Rb8", WinIn(3)), ("Kd1", EVEN));
    assert_eq!(missed, "This misses mate within 2 moves, starting with Ra7. [a2, a7, g8]");
    assert_eq!(ladder("w", ("Ra7 Kh8 Rb8", WinIn(3)), ("Kd1", WinIn(9))), "");
    assert_eq!(ladder("w", ("Ra7 Kh8", WinIn(3)), ("Kd1", EVEN)), "");

    let rank = "r5k1/5ppp/8/8/8/8/5PPP/4R1K1";
    let allowed = told("chess", &format!("{rank} b"), ("h6", EVEN), ("Ra2 Re8", LossIn(2)));
    assert_eq!(allowed, "This allows mate in one move, on the back rank. [e1, e8, g8]");
}

#[test]
fn stalemate_is_a_fault_only_in_a_won_position() {
    let queen = |best, played| told("chess", "7k/8/5K2/8/8/8/8/6Q1 w", best, (played, EVEN));
    assert_eq!(queen(("Qg7", WinIn(1)), "Qg6"), "This gives stalemate in a winning position. [h8]");
    assert_eq!(queen(("Qg2", Estimate(90)), "Qg6"), "");
    let missed = queen(("Qg7", WinIn(1)), "Qg2");
    assert_eq!(missed, "This misses mate in one move with Qg7#. [g1, g7, h8]");
}

#[test]
fn a_piece_is_left_only_if_it_goes_for_too_little_and_could_be_saved() {
    for (letter, name, escape) in [
        ("P", "pawn", "e5"),
        ("N", "knight", "Nc3"),
        ("B", "bishop", "Bc2"),
        ("R", "rook", "Re2"),
        ("Q", "queen", "Qe2"),
    ] {
        let pieces = format!("7k/8/8/3p4/4{letter}3/8/7P/4K3");
        let expected = format!("This leaves the {name} on e4 to be taken. [e4, d5]");
        assert_eq!(material(&pieces, escape, "h3 dxe4"), expected);
        assert_eq!(material(&pieces, "h4", "h3 dxe4"), "");
    }
    // A trade, though the line stops before the recapture.
    assert_eq!(material("7k/8/5n2/8/4N3/3P4/7P/4K3", "Nc3", "h3 Nxe4"), "");
    // The knight is won back elsewhere.
    assert_eq!(material("7k/8/8/b2p4/4N3/8/7P/R5K1", "Nc5", "h3 dxe4 Rxa5"), "");
}

#[test]
fn a_tactic_must_be_on_the_board_and_win_material() {
    for (pieces, best, played, expected) in [
        ("4k3/8/8/8/1n6/8/7P/R3K3", "Kd2", "h3 Nc2 Kd2 Nxa1", "fork from c2. [c2, a1, e1]"),
        ("4k3/8/8/8/1n6/8/7P/RB2K3", "Kd2", "h3 Nc2 Bxc2", ""),
        ("4k3/8/8/8/1n6/8/7P/R5K1", "Kf2", "h3 Nc2 Kf2 Nxa1", "This loses a rook. [b4, c2]"),
        ("r3k3/8/8/8/8/8/7P/4K2R", "Ke2", "h3 Ra1 Ke2 Rxh1", "skewer from a1. [a1, e1, h1]"),
        ("r3k3/8/8/8/8/8/7P/5K1R", "Ke2", "h3 Ra1 Kg2 Rxh1 Kxh1", ""),
        ("r4k2/8/8/8/8/4Q3/7P/4K3", "Kd2", "h3 Re8 Qxe8 Kxe8", "pin from e8. [e8, e3, e1]"),
        ("r5k1/8/8/8/8/4Q3/7P/4K3", "Kd2", "h3 Re8 Qxe8", ""),
        ("4r1k1/8/5p2/8/4N3/3P4/7P/4K3", "Kd2", "h3 f5 Kd2 fxe4", "pin from e8. [e8, e4, e1]"),
        ("4r1k1/8/5p2/8/4N3/3P4/7P/3K4", "Kd2", "h3 f5 Kd2 fxe4", "This loses a knight. [f6, f5]"),
        (
            "4r1k1/8/4b3/8/8/8/P7/1Q2K3",
            "Kf2",
            "a3 Bf5 Kd2 Bxb1",
            "discovered attack from e8. [e8, e1, f5]",
        ),
        ("5rk1/8/4b3/8/8/8/P7/1Q2K3", "Kd2", "a3 Bf5 Kd2 Bxb1", "This loses a queen. [e6, f5]"),
    ] {
        let text = material(pieces, best, played);
        assert_eq!(text.trim_start_matches("This loses material to a "), expected, "{pieces}");
    }
}

#[test]
fn what_is_missed_has_the_motifs_of_what_is_allowed() {
    for (pieces, best, expected) in [
        ("6k1/8/8/3b4/8/8/7P/3RK3", "Rxd5", "taking a bishop on d5. [d5, d1]"),
        (
            "r3k3/7p/8/1N6/8/8/7P/4K3",
            "Nc7 Kd7 Nxa8",
            "Nc7+, which wins material by a fork from c7. [c7, a8, e8]",
        ),
        (
            "6k1/6p1/5n2/3b2B1/8/8/7P/3RK3",
            "Bxf6 gxf6 Rxd5",
            "Bxf6, which wins material by the capture of the defender on f6. [f6, d5]",
        ),
        ("8/P6k/8/8/8/8/7P/4K3", "a8=Q", "a8=Q, which wins material by a promotion on a8. [a8]"),
    ] {
        let text = material(pieces, best, "h3");
        assert_eq!(text.strip_prefix("This misses "), Some(expected));
    }
    // The move played wins as much, a move later.
    assert_eq!(material("6k1/8/8/3b4/8/8/7P/3RK3", "Rxd5", "h3 Kh8 Rxd5"), "");
}

#[test]
fn a_loss_without_a_motif_says_what_is_lost() {
    let text = material("6k1/8/8/8/5b2/8/7P/R3K3", "Ra4", "h3 Be5 h4 Bxa1");
    assert_eq!(text, "This loses a rook. [f4, e5]");
    let text = material("6k1/8/8/8/5b2/1N6/7P/R3K3", "Ra4", "h3 Be5 h4 Bxa1 Nxa1");
    assert_eq!(text, "This loses a rook for a bishop. [f4, e5]");
}

#[test]
fn a_row_is_unanswered_only_if_it_wins_and_could_be_stopped() {
    let black = |position, best, played| told("gomoku", position, (best, EVEN), (played, BAD));
    assert_eq!(
        black("c8/d8,e8,f8,g8/b", "h8", "a1"),
        "This leaves a four unanswered, so the other side wins at h8. [h8, d8, e8, f8, g8]"
    );
    assert_eq!(black("a3/d8,e8,f8,g8/b", "h8", "a1"), "");
    // Six is no win under the standard rule.
    assert_eq!(told("gomoku standard", "c8/d8,e8,f8,g8,i8/b", ("h8", EVEN), ("a1", BAD)), "");
    assert_eq!(
        black("a3/d8,e8,g8/b", "f8", "a1"),
        "This leaves an open three unanswered, which becomes an open four at f8. [f8, d8, e8, g8]"
    );
    assert_eq!(black("c8/d8,e8,g8/b", "f8", "a1"), "");
    // A four must be answered first.
    assert_eq!(black("a2,a3,a4/d8,e8,g8/b", "f8", "a1"), "");
    // Black may not play f8, which makes two fours.
    let barred = "d8,e8,g8,f9,f10,f11/f12/w";
    assert_eq!(told("gomoku", barred, ("f8", EVEN), ("a1", BAD)), "");
    assert!(told("gomoku freestyle", barred, ("f8", EVEN), ("a1", BAD)).contains("open three"));
    assert!(
        black("d8,e8,f8,g8/c8/b", "h8", "a1").starts_with("This misses an immediate win at h8.")
    );
}

#[test]
fn a_forced_win_needs_its_proof_and_its_sequence() {
    let stones =
        |turn, best, played| told("gomoku", &format!("d8/e8,f8,g8,h9,h10/{turn}"), best, played);
    let (win, loss) = ("h8 i8 h11 h12 h7", "a1 h8 i8 h11 h12 h7");
    let allowed = stones("b", ("h8", EVEN), (loss, LossIn(6)));
    assert_eq!(allowed, "This allows a forced win that starts at h8. [h8, h11, h7]");
    assert_eq!(stones("b", ("h8", EVEN), (loss, BAD)), "");
    assert_eq!(stones("b", ("h8", EVEN), ("a1 h8 i8", LossIn(6))), "");
    let missed = stones("w", (win, WinIn(5)), ("a1", EVEN));
    assert_eq!(missed, "This misses a forced win that starts at h8. [h8, h11, h7]");
    assert_eq!(stones("w", (win, WinIn(5)), ("a1", WinIn(9))), "");
}

#[test]
fn a_trap_needs_a_forbidden_block() {
    let trap = |game, stones| told(game, stones, ("i9", EVEN), ("a1 i9 a3 h8", LossIn(4)));
    let stones = "f8,g8,h9,h10,m13/j10,k11,l12/b";
    assert_eq!(
        trap("gomoku", stones),
        "This lets White force Black onto the forbidden point h8. [h8, i9, j10, k11, l12]"
    );
    assert!(!trap("gomoku freestyle", stones).contains("forbidden"));
    let reversed = trap("gomoku omok", "j10,k11,l12/f8,g8,h9,h10,m13/w");
    assert!(reversed.starts_with("This lets Black force White onto the forbidden point h8."));
}

#[test]
fn a_defence_is_wrong_only_if_the_attack_goes_on() {
    let stones = "f9,f10,g6,h7,j7,j11,k11/g8,g9,h8,i7,i9,j5,j8/b";
    let tell = |played, score| told("gomoku", stones, ("i8", EVEN), (played, score));
    let (lost, start) = ("f8 i8 k8 i6 i5 i10", "This blocks the three on the wrong point");
    let proven = format!("{start}, and allows a forced win that starts at i8. [i8, i6, i10]");
    assert_eq!(tell(lost, LossIn(6)), proven);
    assert_eq!(tell("f8 i8 k8", BAD), format!("{start}: the threats go on at i8. [i8]"));
    assert_eq!(tell("f8 a1", BAD), "");
}

#[test]
fn the_initiative_is_lost_only_if_the_threats_change_hands() {
    let tell = |best, played| told("gomoku", "g8,h8/g5,h5/b", (best, EVEN), (played, BAD));
    assert!(tell("i8", "a1 i5").starts_with("This gives up the initiative"));
    assert_eq!(tell("a2", "a1 i5"), "");
    assert_eq!(tell("i8", "a1 a5"), "");
}

/// Black to move, from the top rows of a board.
pub(super) fn discs(rows: &[&str]) -> String {
    format!("{:-<64} X", rows.iter().map(|row| format!("{row:-<8}")).collect::<String>())
}

#[test]
fn a_corner_is_given_up_only_if_the_move_opens_it() {
    let open = discs(&["", "--OX", "--O", "", "", "", "---XO"]);
    let tell = |board, played| told("othello", board, ("f7", EVEN), (played, BAD));
    assert_eq!(tell(&open, "b2 a1"), "This gives up the corner a1. [a1]");
    assert_eq!(tell(&open, "b2 c1"), "");
    let anyway = discs(&["-XO", "--OX", "--O", "", "", "", "---XO"]);
    assert_eq!(tell(&anyway, "b2 a1"), "");
}

#[test]
fn only_corners_are_left_if_every_move_opens_one() {
    let tell = |fourth, fifth| {
        let board = discs(&["", "--OX", "--O", fourth, fifth, "", "-----OX", "--OX"]);
        told("othello", &board, ("b2", EVEN), ("b8 h7", BAD))
    };
    assert_eq!(tell("-O", "O"), "After the reply h7, every move gives up a corner. [b2]");
    // Black also has b4, which is safe.
    assert_eq!(tell("", ""), "");
}

#[test]
fn parity_edges_and_mobility_are_set_against_the_better_line() {
    let tell = |board: &str, best, played| told("othello", board, (best, EVEN), (played, BAD));
    let regions = "XXXXXXOOXXXXXXOOXXOOOXOOXOXOXXOOXOXXOOXOXXXOOOOOX-OXOOOO-OOOOOO- X";
    let text = tell(regions, "h8 b7 a8", "b7 a8 h8");
    assert!(
        text.starts_with("This opens an even region of 2 squares") && text.ends_with("[b7, a8]")
    );
    assert!(!tell(regions, "b7 a8 h8", "h8 b7 a8").contains("region"));

    let gap = discs(&["----X", "--O", "-OX"]);
    let wedge = "This lets the other side wedge in on the edge at d1. [d1, c1, e1]";
    assert_eq!(tell(&gap, "a3", "c1 d1"), wedge);
    assert_eq!(tell(&gap, "a3", "c1 d3"), "");

    let edge = discs(&["OXXXX", "-----O", "-----X", "", "", "", "--XOO"]);
    let lost = "This lets the other side take 5 more edge discs for good. [b1, c1, d1, e1, f1]";
    assert_eq!(tell(&edge, "f1 b7", "f7 f1"), lost);
    assert_eq!(tell(&edge, "f1 b7", "f7 f4"), "");

    let open = "---X------OXXX-----O------OOOO-----OOO-X---O-OXO-----O-------O-- X";
    let text = tell(open, "h7", "d7");
    assert!(text.starts_with("This gives the other side 9 moves to choose from, against 2 "));
    assert_eq!(tell(open, "b3", "b5"), "");
}

#[test]
fn a_result_is_turned_only_between_exact_values() {
    let tell = |best, played| told("othello", "", ("f5", best), ("d3", played));
    assert_eq!(tell(Exact(6), Exact(0)), "This turns a win by 6 discs into a draw. [d3, f5]");
    assert_eq!(tell(Exact(6), Exact(-4)), "This turns a win by 6 discs into a loss by 4. [d3, f5]");
    assert_eq!(tell(Exact(0), Exact(-4)), "This turns a draw into a loss by 4 discs. [d3, f5]");
    for (best, played) in [(Exact(6), Exact(2)), (Estimate(600), Exact(0)), (Exact(6), BAD)] {
        assert_eq!(tell(best, played), "");
    }
}

#[test]
fn tictactoe_names_wins_blocks_and_forks() {
    let tell = |position, best, played| told("tictactoe", position, (best, EVEN), (played, BAD));
    assert_eq!(
        tell("a1,a2/b1,b2/x", "a3", "b3"),
        "This misses an immediate win at a3. [a1, a2, a3]"
    );
    assert_eq!(tell("a1,a2/b2/o", "a3", "c1"), "This fails to block the line at a3. [a1, a2, a3]");
    // There were two lines to block.
    assert_eq!(tell("a1,a2,b1/b2,c3/o", "a3", "b3"), "");
    assert_eq!(
        tell("a1,c3/b2/o", "a2", "a3"),
        "This allows a fork at c1, which threatens two lines at once. [c1, b1, c2]"
    );
    // X must block, and the block makes one threat only.
    assert_eq!(tell("a1,c3/b2/o", "a3", "a2"), "");
}
