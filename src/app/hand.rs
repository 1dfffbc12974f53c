//! Turns taps, drags and picks into moves, the same way in every game.

use super::motion::Motions;
use super::sound::Sound;
use super::swap::Duty;
use super::{App, Effect, Notice};
use crate::rules::{Cell, Gesture, Handling, MoveError, Packed, Piece};
use crate::words::Word;

/// A move that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hand {
    Empty,
    /// A finger has pointed at a cell, and must confirm it.
    Aiming(Cell),
    Holding(Cell),
    Dragging(Cell),
    /// The piece has been put down, and the player picks what it becomes.
    Choosing {
        from: Cell,
        to: Cell,
    },
}

impl Hand {
    pub(super) fn held(self) -> Option<Cell> {
        match self {
            Self::Holding(from) | Self::Dragging(from) | Self::Choosing { from, .. } => Some(from),
            Self::Empty | Self::Aiming(_) => None,
        }
    }
}

impl App {
    pub(crate) fn is_dragging(&self) -> bool {
        matches!(self.hand, Hand::Dragging(_))
    }

    pub(super) fn tap(&mut self, cell: Cell, imprecise: bool) {
        if !cell.is_within(self.table().size()) {
            return self.refuse(MoveError::off_board(cell));
        }
        self.table_mut().focus = cell;
        self.notice = None;
        if let Some(editor) = &mut self.editor {
            return editor.paint(cell);
        } else if self.table().sitting.outcome().is_some() {
            return self.refuse(MoveError::game_over());
        } else if self.is_waiting() {
            return;
        }
        match (self.kind().handling, self.hand) {
            (Handling::Place, hand) => {
                let gesture = Gesture::Place(cell);
                if imprecise && hand != Hand::Aiming(cell) && self.is_legal(gesture) {
                    self.hand = Hand::Aiming(cell);
                    self.tell(Word::AimConfirm.with("cell", cell));
                } else {
                    self.attempt(gesture);
                }
            }
            (_, Hand::Choosing { .. }) => self.hand = Hand::Empty,
            (_, Hand::Holding(from)) if from == cell => self.hand = Hand::Empty,
            (_, Hand::Holding(from)) if !self.is_own(cell) || self.reaches(from, cell) => {
                self.slide(from, cell);
            }
            _ => self.pick_up(cell),
        }
    }

    /// Puts down whatever is held, without a change of position.
    pub(super) fn let_go(&mut self) {
        (self.hand, self.notice, self.motions) = (Hand::Empty, None, Motions::default());
    }

    fn pick_up(&mut self, cell: Cell) {
        let game = self.table().sitting.game();
        let side = self.kind().side(game.turn()).name;
        match game.piece(cell) {
            Some(_) if self.is_own(cell) => self.hand = Hand::Holding(cell),
            Some(_) => self.complain(Word::PickOwnPiece.with_words("side", side)),
            None => {}
        }
    }

    pub(super) fn lift(&mut self, cell: Cell) {
        let can_slide = self.kind().handling == Handling::Slide
            && self.editor.is_none()
            && !self.is_waiting()
            && self.is_own(cell);
        let choosing = matches!(self.hand, Hand::Choosing { .. });
        if can_slide && !choosing && self.table().sitting.outcome().is_none() {
            self.let_go();
            self.table_mut().focus = cell;
            self.hand = Hand::Dragging(cell);
        }
    }

    pub(super) fn drop_on(&mut self, cell: Option<Cell>) {
        let Hand::Dragging(from) = self.hand else { return };
        match cell.filter(|cell| cell.is_within(self.table().size())) {
            None => self.hand = Hand::Empty,
            Some(to) if to == from => self.hand = Hand::Holding(from),
            Some(to) => {
                self.table_mut().focus = to;
                self.slide(from, to);
                self.motions.forget(to);
            }
        }
    }

    fn slide(&mut self, from: Cell, to: Cell) {
        if self.choices(from, to).is_empty() {
            self.attempt(Gesture::Slide { from, to, becomes: None });
        } else {
            self.hand = Hand::Choosing { from, to };
            self.effects.push(Effect::Focus("#choices button".to_owned()));
        }
    }

    /// What a piece may become on this slide.
    pub(super) fn choices(&self, from: Cell, to: Cell) -> Vec<Piece> {
        self.slides(from)
            .filter(|&(target, _)| target == to)
            .filter_map(|(_, piece)| piece)
            .collect()
    }

    /// The legal targets of a piece, each with what it becomes there.
    pub(super) fn slides(&self, origin: Cell) -> impl Iterator<Item = (Cell, Option<Piece>)> {
        let gestures = self.table().sitting.game().gestures();
        gestures.into_iter().filter_map(move |(gesture, _)| match gesture {
            Gesture::Slide { from, to, becomes } if from == origin => Some((to, becomes)),
            _ => None,
        })
    }

    pub(super) fn finish_slide(&mut self, shape: &str) {
        if let Hand::Choosing { from, to } = self.hand
            && let Some(piece) =
                self.choices(from, to).into_iter().find(|piece| piece.shape == shape)
        {
            self.attempt(Gesture::Slide { from, to, becomes: Some(piece) });
            self.focus_board();
        }
    }

    pub(super) fn stop_choosing(&mut self) {
        if matches!(self.hand, Hand::Choosing { .. }) {
            self.hand = Hand::Empty;
        }
    }

    pub(super) fn place_aimed(&mut self) {
        if let Hand::Aiming(cell) = self.hand {
            self.attempt(Gesture::Place(cell));
        }
    }

    pub(super) fn attempt(&mut self, gesture: Gesture) {
        let game = self.table().sitting.game();
        let legal = game.gestures().into_iter().find(|(known, _)| *known == gesture);
        match legal.map_or_else(|| game.attempt(gesture), |(_, chosen)| Ok(chosen)) {
            Ok(chosen) => self.offer(chosen),
            Err(error) => self.refuse(error),
        }
    }

    /// Plays a person's move, if it is a person's turn to make one.
    pub(super) fn offer(&mut self, chosen: Packed) {
        let sitting = &self.table().sitting;
        match sitting.duty() {
            _ if self.is_waiting() || sitting.is_paused() => self.let_go(),
            Some(Duty::Choose(_)) => self.complain(Word::SwapChooseFirst),
            Some(_) if sitting.game().gesture(chosen) == Gesture::Pass => {
                self.refuse(MoveError::no_pass())
            }
            _ => self.play(chosen),
        }
    }

    pub(super) fn play(&mut self, chosen: Packed) {
        let (mover, now) = (self.table().sitting.game().turn(), self.now.milliseconds);
        let mut result = Ok(());
        self.change_position(|table| result = table.sitting.play(chosen));
        match result {
            Ok(()) => {
                self.table_mut().sitting.press_clock(mover, now);
                self.sound(if self.table().sitting.outcome().is_some() {
                    Sound::End
                } else {
                    Sound::Move
                });
                self.answer(chosen);
            }
            Err(error) => self.refuse(error),
        }
    }

    pub(super) fn refuse(&mut self, error: MoveError) {
        self.sound(Sound::Refusal);
        self.hand = Hand::Empty;
        let cells = error.cells().to_vec();
        self.notice = Some(Notice { messages: vec![error.message], cells, is_fault: true });
    }

    pub(super) fn is_legal(&self, gesture: Gesture) -> bool {
        let sitting = &self.table().sitting;
        let known = |(known, _): &(Gesture, _)| *known == gesture;
        sitting.outcome().is_none() && sitting.game().gestures().iter().any(known)
    }

    fn is_own(&self, cell: Cell) -> bool {
        let game = self.table().sitting.game();
        game.piece(cell).is_some_and(|piece| piece.side == game.turn())
    }

    fn reaches(&self, from: Cell, to: Cell) -> bool {
        self.slides(from).any(|(target, _)| target == to)
    }

    pub(super) fn focus_board(&mut self) {
        self.effects.push(Effect::Focus(format!("#board [data-cell={}]", self.table().focus)));
    }
}
