/// A stable sort, the lowest rank first. The standard sort is compiled anew for each caller, at about
/// 8 kB of the page each time, but this way all of them share one.
pub(crate) fn sort_by_rank<T, Rank: Into<i128>>(items: &mut [T], mut rank: impl FnMut(&T) -> Rank) {
    items.sort_by_cached_key(|item| rank(item).into());
}
