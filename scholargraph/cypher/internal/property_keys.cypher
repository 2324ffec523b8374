// Every property name that was ever used. Needs no scan.
CALL db.propertyKeys() YIELD propertyKey
RETURN propertyKey AS name
