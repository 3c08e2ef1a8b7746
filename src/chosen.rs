//! Lets tests see which path did the work, since every path gives the same answers.

#[cfg(test)]
thread_local! {
    static NOTED: std::cell::RefCell<Vec<&'static str>> = const { std::cell::RefCell::new(Vec::new()) };
}

/// Notes that `path` took on a board, or a job of several. Outside the tests it does nothing.
#[inline(always)]
pub(crate) fn note(#[cfg_attr(not(test), expect(unused_variables))] path: &'static str) {
    #[cfg(test)]
    NOTED.with_borrow_mut(|noted| noted.push(path));
}

/// How often each of `paths` is noted by `work`, which gets the default runner on one thread.
#[cfg(test)]
pub(crate) fn counts<T, const N: usize>(
    paths: [&str; N],
    work: impl FnOnce(&crate::Runner) -> crate::Result<T>,
) -> [usize; N] {
    NOTED.take();
    work(&crate::Runner::default().threads(1)).unwrap();
    let noted = NOTED.take();
    paths.map(|path| noted.iter().filter(|&&other| other == path).count())
}
