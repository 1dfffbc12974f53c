//! The losses that must be exact, however little the search is allowed.

use super::*;
use crate::catalog;
use crate::rules::Side;

pub(super) fn empties(game: &dyn AnyGame) -> u32 {
    64 - game.marks().counts.unwrap().iter().sum::<u32>()
}

/// The final margin of the side to move with best play: discs, or else 1 for a win.
pub(super) fn margin(game: &dyn AnyGame) -> i32 {
    minimax(&mut *game.duplicate(), -64, 64)
}

fn minimax(game: &mut dyn AnyGame, mut alpha: i32, beta: i32) -> i32 {
    if let Some(outcome) = game.outcome() {
        let won = Side::BOTH.map(|side| u32::from(outcome.winner == Some(side)));
        let score = game.marks().score.unwrap_or(won);
        return score[game.turn().index()] as i32 - score[(!game.turn()).index()] as i32;
    }
    for chosen in game.legal_moves() {
        game.play(chosen).unwrap();
        alpha = alpha.max(-minimax(game, -beta, -alpha));
        game.undo();
        if alpha >= beta {
            break;
        }
    }
    alpha
}

#[test]
fn othello_is_exact_for_the_last_sixteen_squares() {
    for seed in 0..3 {
        let record = weak_game("othello", seed, 99);
        let review = reviewed(&record, 1);
        // Black's final margin with best play after the move in hand, from the end backwards.
        let end = game_at(&record, record.tree.line_end(NodeId::ROOT));
        let for_black = |side: Side| [1, -1][side.index()];
        let mut later = for_black(end.turn()) * margin(&*end);
        for (node, side) in review::subjects(&record).into_iter().rev() {
            let (finding, game) =
                (&review.findings[&node], game_at(&record, record.tree.parent(node).unwrap()));
            if empties(&*game) > 16 {
                assert!(matches!(finding.best.score, Score::Estimate(_)));
                break;
            }
            let Score::Exact(best) = finding.best.score else { panic!("{finding:?}") };
            let played = for_black(side) * later;
            assert_eq!(finding.played.score, Score::Exact(played));
            assert_eq!(
                finding.margin_lost(catalog::reviewer(record.setup.kind)),
                Some(best - played)
            );
            assert!(empties(&*game) > 10 || best == margin(&*game));
            later = for_black(side) * best;
        }
    }
}

#[test]
fn tictactoe_is_exact_for_every_move_of_every_position() {
    let (mut waiting, mut seen) = (vec![String::from("//x")], std::collections::HashSet::new());
    let mut runner = Runner::new(1);
    while let Some(position) = waiting.pop() {
        let mut record = record("tictactoe", &position, "");
        let game = record.setup.start().unwrap();
        let best = margin(&*game);
        for chosen in game.legal_moves() {
            let (node, next) = (record.tree.child(NodeId::ROOT, chosen), after(&*game, &[chosen]));
            let finding = judge(&mut runner, &record, node, 1);
            let expected = 50.0 * (best + margin(&*next)) as f32;
            assert_eq!(
                finding.loss(catalog::reviewer(record.setup.kind).scale),
                expected,
                "{position} {finding:?}"
            );
            assert_eq!(finding.margin_lost(catalog::reviewer(record.setup.kind)), None);
            waiting.extend(Some(next.position()).filter(|next| seen.insert(next.clone())));
        }
    }
    assert_eq!(seen.len() + 1, 5_478);
}

#[test]
fn a_search_cut_short_compares_values_of_one_depth() {
    let record = record("othello", "", "f5 d6 c3 d3 c4 f4 f6 g5");
    let node = record.tree.line_end(NodeId::ROOT);
    let (before, played) = record.tree[node].from.unwrap();
    let within = |limits| search(&mut Runner::new(1), Job::review(&record, before, played, limits));
    for nodes in (1..30).map(|step| step * 150) {
        let cut = within(Limits { nodes: Some(nodes), ..Limits::default() });
        let [done, next] = [cut.depth, cut.depth + 1]
            .map(|depth| within(Limits { depth: Some(depth), ..Limits::default() }));
        let is_settled = cut.lines == done.lines && cut.also == done.also;
        assert!(is_settled || cut.also == next.also, "{nodes}");
    }
}
