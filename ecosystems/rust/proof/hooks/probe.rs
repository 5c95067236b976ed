// Each probed function declares this file as a module of its own, so the counters here are that function's.
#![allow(warnings, unused, unreachable_pub, unused_qualifications, unused_extern_crates, unused_results)]
#![allow(missing_debug_implementations, missing_copy_implementations)]

pub extern crate std;

use self::std::io::Write;
use self::std::ops::Deref;
use self::std::prelude::v1::*;
use self::std::sync::atomic::{AtomicUsize, Ordering};
use self::std::{cell::Cell, cell::RefCell, format, fs, marker::PhantomData, thread};

const FOLDER: &str = "__FOLDER__";
const TRACED_CALLS: usize = 40;
const UNREAD: usize = 3;

static CALLS: AtomicUsize = AtomicUsize::new(0);
static KNOCKS: AtomicUsize = AtomicUsize::new(0);
static MODE: AtomicUsize = AtomicUsize::new(UNREAD);

self::std::thread_local!(static IS_TOLD: Cell<bool> = Cell::new(false));
self::std::thread_local!(static TOLD_MARKS: RefCell<Vec<usize>> = RefCell::new(Vec::new()));

fn tell(id: usize, event: &str) {
    let mut events = fs::OpenOptions::new().append(true).open(format!("{}/events", FOLDER)).unwrap();
    events.write_all(format!("{}\t{}\n", id, event).as_bytes()).unwrap();
}

/// 0 to run as written, 1 for the neutral result and 2 for the different one.
pub fn enter(id: usize) -> usize {
    if MODE.load(Ordering::SeqCst) == UNREAD {
        let lines = format!("\n{}", fs::read_to_string(format!("{}/knock-outs", FOLDER)).unwrap());
        let is_named = |variant: &&str| lines.contains(&format!("\n{}\t{}\t", id, variant));
        MODE.store(["neutral", "different"].iter().position(is_named).map_or(0, |at| at + 1), Ordering::SeqCst);
    }
    let call = CALLS.fetch_add(1, Ordering::SeqCst) + 1;
    if call <= TRACED_CALLS || call.is_power_of_two() {
        // The test harness names each thread after its test.
        tell(id, &format!("entered\t{}", thread::current().name().unwrap_or("")));
    }
    if !IS_TOLD.try_with(|is_told| is_told.replace(true)).unwrap_or(true) {
        tell(id, &format!("during\t\t{}", thread::current().name().unwrap_or("")));
    }
    MODE.load(Ordering::SeqCst)
}

pub fn mark(id: usize) {
    let is_new = |told: &RefCell<Vec<usize>>| !told.borrow().contains(&id);
    if TOLD_MARKS.try_with(is_new).unwrap_or(false) {
        TOLD_MARKS.with(|told| told.borrow_mut().push(id));
        tell(id, &format!("during\t\t{}", thread::current().name().unwrap_or("")));
    }
}

pub fn knock(id: usize) {
    if KNOCKS.fetch_add(1, Ordering::SeqCst) == 0 {
        tell(id, "knocked");
    }
}

/// `find::<T>().make_default()` is T's default if it has one. If not, method lookup goes on to `Lacking`.
/// No trait is involved, since the 2015 edition cannot import one from a module inside a function.
pub struct Find<T>(Lacking<T>);
pub struct Lacking<T>(PhantomData<T>);

pub fn find<T>() -> Find<T> {
    Find(Lacking(PhantomData))
}

impl<T: Default> Find<T> {
    pub fn make_default(&self) -> Option<T> {
        Some(T::default())
    }
}

impl<T> Lacking<T> {
    pub fn make_default(&self) -> Option<T> {
        None
    }
}

impl<T> Deref for Find<T> {
    type Target = Lacking<T>;

    fn deref(&self) -> &Lacking<T> {
        &self.0
    }
}
