//! Tests of `Table` and `TableWriter`.

use tiltgraph::{Budget, Table, TableKind, TableWriter};

#[test]
fn a_row_of_another_table_is_refused() {
    let [one, other] =
        ["states", "rows"].map(|name| Table::new(TableKind::Boards).columns(name).unwrap());
    let row = other.measure(&"R./.O".parse().unwrap(), Budget::default()).unwrap();
    let refusal = TableWriter::new(&one, Vec::new()).unwrap().write(row.clone()).unwrap_err();
    assert_eq!(refusal.kind(), std::io::ErrorKind::InvalidInput);
    assert!(one.select([row.clone()]).is_err() && other.clone().select([row]).is_ok());
}
