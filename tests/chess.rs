//! Chess's moves and endings, against labelled samples, known counts and another program.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::HashSet;

use banmen::{Chess, Ending, Game, Side};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn words(field: &str) -> impl Iterator<Item = &str> {
    field.split_whitespace().filter(|&word| word != "-")
}

fn legal(game: &Chess) -> Vec<String> {
    let mut moves: Vec<String> = game.legal_moves().iter().map(|&m| game.move_text(m)).collect();
    moves.sort();
    moves
}

#[test]
fn sample_positions_have_their_legal_moves() {
    let mut tags = HashSet::new();
    for row in rows(include_str!("data/chess-positions.tsv")) {
        let game = Chess::from_position(row[1]).unwrap();
        assert_eq!(legal(&game), words(row[2]).collect::<Vec<_>>(), "{row:?}");
        tags.insert(row[0]);
    }
    assert_eq!(tags.len(), 28);
}

#[test]
fn sample_games_have_their_endings_and_claims() {
    let mut tags = HashSet::new();
    for row in rows(include_str!("data/chess-endings.tsv")) {
        let mut game = Chess::from_position(row[1]).unwrap();
        for text in words(row[2]) {
            game.play(game.parse_move(text).unwrap()).unwrap();
        }
        let result = game.outcome().map_or("*", |outcome| match outcome.winner {
            Some(Side::First) => "1-0",
            Some(Side::Second) => "0-1",
            None => "1/2-1/2",
        });
        let ending = game.outcome().map_or("-", |outcome| outcome.ending.id());
        assert_eq!([result, ending, game.claim().map_or("-", Ending::id)], row[3..], "{row:?}");
        assert_eq!(game.legal_moves().is_empty(), game.outcome().is_some());
        tags.insert(row[0]);
    }
    assert_eq!(tags.len(), 37);
}

#[test]
fn perft_matches_the_well_known_counts() {
    assert_eq!([0, 1, 2, 5].map(|depth| Chess::new().perft(depth)), [1, 20, 400, 4_865_609]);
    for (fen, depth, leaves) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1, 218),
    ] {
        assert_eq!(Chess::from_position(fen).unwrap().perft(depth), leaves, "{fen}");
    }
}

#[test]
fn the_960_arrays_have_their_usual_numbers() {
    for number in 0..960 {
        let fen = Chess::chess960(number).unwrap().position();
        assert_eq!(fen, cozy_chess::Board::chess960_startpos(number.into()).to_string());
    }
    assert_eq!(Chess::chess960(518).unwrap().position(), Chess::new().position());
}

fn peer_moves(peer: &cozy_chess::Board, chess960: bool) -> Vec<(String, cozy_chess::Move)> {
    let mut moves = Vec::new();
    peer.generate_moves(|batch| {
        moves.extend(batch.into_iter().map(|chosen| match chess960 {
            true => (chosen.to_string(), chosen),
            false => (cozy_chess::util::display_uci_move(peer, chosen).to_string(), chosen),
        }));
        false
    });
    moves.sort_by(|a, b| a.0.cmp(&b.0));
    moves
}

#[test]
fn random_games_agree_with_cozy_chess_and_survive_being_written_down() {
    let mut random = fastrand::Rng::with_seed(960);
    let mut castlings = [0; 2];
    for round in 0..400 {
        let chess960 = round % 4 != 0;
        let number = if chess960 { random.u16(..960) } else { 518 };
        let read = if chess960 { Chess::from_chess960_position } else { Chess::from_position };
        let mut peer = cozy_chess::Board::chess960_startpos(number.into());
        let mut game = read(&peer.to_string()).unwrap();
        let mut positions = Vec::new();
        // The peer's clock stops at 100.
        while game.outcome().is_none() && positions.len() < 160 && peer.halfmove_clock() < 100 {
            let fen = game.position();
            let moves = peer_moves(&peer, chess960);
            assert!(legal(&game).iter().eq(moves.iter().map(|(text, _)| text)), "{fen}");
            assert_eq!(read(&fen).unwrap().position(), fen);
            let peer_fen = if chess960 { format!("{peer:#}") } else { peer.to_string() };
            assert_eq!(read(&peer_fen).unwrap().position(), fen);

            let castles = |m: &cozy_chess::Move| peer.color_on(m.to) == Some(peer.side_to_move());
            let castling = moves.iter().find(|(_, m)| castles(m)).filter(|_| random.bool());
            let (text, peer_move) = castling.unwrap_or(&moves[random.usize(..moves.len())]);
            castlings[usize::from(chess960)] += u32::from(castles(peer_move));
            let chosen = game.parse_move(text).unwrap();
            let san = game.san(chosen).unwrap();
            assert_eq!(san, cozy_chess::util::display_san_move(&peer, *peer_move).to_string());
            assert_eq!(game.parse_move(&san), Ok(chosen), "{fen} {san}");
            game.play(chosen).unwrap();
            peer.play(*peer_move);
            positions.push((fen, chosen));
        }
        let won = game.outcome().is_some_and(|outcome| outcome.winner.is_some());
        assert_eq!(won, peer.status() == cozy_chess::GameStatus::Won);
        for (fen, chosen) in positions.into_iter().rev() {
            assert_eq!((game.undo(), game.position()), (Some(chosen), fen));
        }
    }
    assert!(castlings.iter().all(|&count| count > 10), "{castlings:?}");
}
