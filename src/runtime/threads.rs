//! The one way that work is shared among threads.
//!
//! Work starts on the calling thread, which recruits helpers while the context has free permits.
//! There is no pool: small work starts no thread, none outlives its call or is lost in a `fork`,
//! and the threads that finish a batch go to its one hard search.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use super::context::Context;
use crate::error::Result;

thread_local!(static HAS_PERMIT: Cell<bool> = const { Cell::new(false) });

/// Counts the calling thread as busy for as long as this lives, unless it is counted already.
pub(crate) struct Permit<'a>(Option<&'a AtomicUsize>);

impl<'a> Permit<'a> {
    pub fn take(context: &'a Context) -> Self {
        let busy = (!HAS_PERMIT.replace(true)).then(|| context.busy_threads());
        busy.inspect(|busy| _ = busy.fetch_add(1, Relaxed));
        Self(busy)
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        if let Some(busy) = self.0 {
            HAS_PERMIT.set(false);
            busy.fetch_sub(1, Relaxed);
        }
    }
}

/// Is given a function that, if a permit is free, starts the same work on one more thread.
type SharedWork<'a> = dyn Fn(&dyn Fn()) + Sync + 'a;

/// Runs `work` here and on every thread that it recruits, and waits for them all.
pub(crate) fn together(context: &Context, work: &SharedWork<'_>) {
    let _permit = Permit::take(context);
    let busy = context.busy_threads();
    let mut has_lent = false;
    thread::scope(|scope| {
        join_in(context, work, scope);
        // A thread that only waits lends its permit.
        let lent = busy.fetch_update(Relaxed, Relaxed, |busy| busy.checked_sub(1));
        has_lent = lent.is_ok();
    });
    busy.fetch_add(has_lent.into(), Relaxed);
}

fn join_in<'a>(context: &'a Context, work: &'a SharedWork<'_>, scope: &'a Scope<'a, '_>) {
    work(&|| {
        let (busy, permits) = (context.busy_threads(), context.threads());
        let granted = |busy| (busy < permits).then_some(busy + 1);
        if busy.fetch_update(Relaxed, Relaxed, granted).is_err() {
            return;
        }
        let helper = move || {
            HAS_PERMIT.set(true);
            let _permit = Permit(Some(busy));
            join_in(context, work, scope);
        };
        // Where no thread can be started, those that are running do all the work.
        if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
            busy.fetch_sub(1, Relaxed);
        }
    });
}

/// Works on `items` side by side and delivers the results in order, until a delivery fails.
pub(crate) fn in_order<T: Send, R: Send, E: Send>(
    context: &Context,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let items = Mutex::new(items.enumerate().peekable());
    let desk = Mutex::new((deliver, BTreeMap::new(), 0, Ok(())));
    let has_failed = AtomicBool::new(false);
    let take = || {
        let mut items = lock(&items);
        Some((items.next()?, items.peek().is_some()))
    };
    together(context, &|recruit| {
        while !has_failed.load(Relaxed)
            && let Some(((number, item), has_more)) = take()
        {
            if has_more {
                recruit();
            }
            let result = work(item);
            let (deliver, early, turn, outcome) = &mut *lock(&desk);
            early.insert(number, result);
            while outcome.is_ok()
                && let Some(result) = early.remove(turn)
            {
                *outcome = deliver(result);
                *turn += 1;
            }
            has_failed.store(outcome.is_err(), Relaxed);
        }
    });
    std::mem::replace(&mut lock(&desk).3, Ok(()))
}

/// The result of `work` for each item, unless one fails or the context stops.
pub(crate) fn map_together<T: Send, R: Send>(
    context: &Context,
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut results = Vec::new();
    let checked = |item| context.check().and_then(|()| work(item));
    in_order(context, items.into_iter(), checked, |result| {
        result.map(|result| results.push(result))
    })?;
    Ok(results)
}

/// Runs `first` on this thread, and `second` on another if a permit is free, else afterwards.
pub(crate) fn both<A: Send, B: Send>(
    context: &Context,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (mut a, mut b) = (None, None);
    let jobs: [Box<dyn FnOnce() + Send>; 2] = [
        Box::new(|| a = Some(first())),
        Box::new(|| b = Some(second())),
    ];
    let Ok(()) = in_order(context, jobs.into_iter(), |job| job(), Ok::<_, Infallible>);
    a.zip(b).expect("both jobs have run")
}

/// Nothing in this crate leaves shared data half-changed, so a panic elsewhere need not spread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn nested_work_fills_the_permits_but_no_more_and_keeps_its_order() {
        let context = Context::new().with_threads(3);
        let all_three = Barrier::new(3);
        let sums = map_together(&context, 0..30, |outer| {
            if outer < 3 {
                all_three.wait();
                assert_eq!(context.busy_threads().load(Relaxed), 3);
                all_three.wait();
            }
            Ok(map_together(&context, 0..outer, Ok)?.iter().sum::<u64>())
        });
        assert!(
            sums.unwrap()
                .into_iter()
                .eq((0..30).map(|n| (0..n).sum::<u64>()))
        );
        assert_eq!(context.busy_threads().load(Relaxed), 0);
    }
}
