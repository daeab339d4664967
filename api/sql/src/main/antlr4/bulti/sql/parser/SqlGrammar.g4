// The queries, expressions and types of Spark's dialect that Bulti runs.
grammar SqlGrammar;

options { caseInsensitive = true; }

statement
    : ( query
      | CREATE (OR REPLACE)? (TEMP | TEMPORARY) VIEW name names? AS query
      | DROP VIEW (IF EXISTS)? name
      ) ';'* EOF
    ;

wholeItem : item EOF ;
wholeType : type EOF ;
wholeSchema : (type | field (',' field)*) EOF ;
wholeName : name EOF ;

query
    : (WITH definition (',' definition)*)? intersection union*
      ((ORDER | SORT) BY sortKey (',' sortKey)*)?
      (LIMIT (ALL | limit=expression))? (OFFSET offset=expression)?
    ;

definition : identifier names? AS? '(' query ')' ;
union : (UNION | EXCEPT | MINUS_SET) (ALL | DISTINCT)? intersection ;
intersection : block shared* ;
shared : INTERSECT (ALL | DISTINCT)? block ;
block : select | values | '(' query ')' ;
sortKey : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

select
    : SELECT (ALL | DISTINCT)? item (',' item)*
      (FROM relation (',' relation)* lateral*)?
      (WHERE where=expression)?
      (GROUP BY (everything=ALL | groups+=expression (',' groups+=expression)*))?
      (HAVING having=expression)?
    ;

item : expression (AS names | alias)? ;
values : VALUES expression (',' expression)* tableAlias? ;

lateral
    : LATERAL VIEW OUTER? function=identifier '(' expression ')' table=identifier
      (AS? columns+=plainIdentifier (',' columns+=plainIdentifier)*)?
    ;

relation : source join* ;
join : NATURAL? kind? JOIN source (ON expression | USING names)? ;
kind : INNER | CROSS | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI) ;

source
    : values
    | ( identifier '(' expression (',' expression)* ')'
      | name
      | '(' query ')'
      | '(' relation ')'
      ) tableAlias?
    ;

tableAlias : alias names? ;
alias : AS anyName | plainIdentifier ;
names : '(' identifier (',' identifier)* ')' ;
name : identifier ('.' identifier)* ;

expression : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation : (NOT | '!') negation | value test? ;

test
    : NOT? word=BETWEEN value AND value
    | NOT? word=IN '(' (query | expression (',' expression)*) ')'
    | NOT? word=(LIKE | ILIKE) value (ESCAPE STRING)?
    | NOT? word=(RLIKE | REGEXP) value
    | IS NOT? (NULL | TRUE | FALSE | DISTINCT FROM value)
    ;

// The reader applies the operators' precedence.
value
    : operand
      ( ( '*' | '/' | '%' | DIV | '+' | MINUS | '||' | '&' | '^' | '|'
        | '=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>'
        ) operand
      )*
    ;

operand : (MINUS | '+' | '~') operand | primary suffix* ;
suffix : '[' expression ']' | '.' (anyName | '*') | '::' type ;

primary
    : (WHOLE | NUMBER)                                                          # number
    | STRING+                                                                   # text
    | (NULL | TRUE | FALSE)                                                     # keywordConstant
    | INTERVAL (MINUS? WHOLE WORD | STRING WORD?)                               # interval
    | WORD STRING                                                               # typedConstant
    | CASE subject=expression?
      (WHEN conditions+=expression THEN results+=expression)+
      (ELSE otherwise=expression)? END                                          # choice
    | (CAST | TRY_CAST) '(' expression AS type ')'                              # conversion
    | TRIM '(' (BOTH | LEADING | TRAILING)? value? FROM value ')'               # trimming
    | EXTRACT '(' WORD FROM value ')'                                           # extraction
    | SUBSTRING '(' value FROM value (FOR value)? ')'                           # slicing
    | EXISTS? '(' query ')'                                                     # nested
    | identifier '(' (DISTINCT? item (',' item)*)? ')' (IGNORE NULLS)?          # function
    | '(' item (',' item)* ')'                                                  # bracketed
    | '*'                                                                       # star
    | identifier                                                                # column
    ;

type
    : ARRAY '<' type '>'
    | MAP '<' type ',' type '>'
    | STRUCT ('<' (field (',' field)*)? '>' | '<>')
    | identifier ('(' WHOLE (',' WHOLE)? ')')?
    ;

field : anyName ':'? type (NOT NULL)? (COMMENT STRING)? ;

anyName
    : identifier | AND | AS | CASE | DISTINCT | ELSE | FALSE | JOIN | NOT | NULL | OR | SELECT
    | THEN | TRUE | UNION | WHEN | WHERE | WITH
    ;

// Most keywords can be names, but those that could go on with a clause need AS to be an alias.
identifier
    : plainIdentifier | ANTI | BETWEEN | CROSS | DIV | END | EXCEPT | EXISTS | FROM | FULL | GROUP
    | HAVING | ILIKE | IN | INNER | INTERSECT | INTERVAL | IS | LATERAL | LEFT | LIKE | LIMIT
    | MINUS_SET | NATURAL | OFFSET | ON | ORDER | OUTER | REGEXP | RIGHT | RLIKE | SEMI | SORT
    | USING | VALUES
    ;

plainIdentifier
    : WORD | QUOTED | ALL | ARRAY | ASC | BOTH | BY | CAST | COMMENT | CREATE | DESC | DROP
    | ESCAPE | EXTRACT | FIRST | FOR | IF | IGNORE | LAST | LEADING | MAP | NULLS | REPLACE
    | STRUCT | SUBSTRING | TEMP | TEMPORARY | TRAILING | TRIM | TRY_CAST | VIEW
    ;

ALL : 'ALL' ;
AND : 'AND' ;
ANTI : 'ANTI' ;
ARRAY : 'ARRAY' ;
AS : 'AS' ;
ASC : 'ASC' ;
BETWEEN : 'BETWEEN' ;
BOTH : 'BOTH' ;
BY : 'BY' ;
CASE : 'CASE' ;
CAST : 'CAST' ;
COMMENT : 'COMMENT' ;
CREATE : 'CREATE' ;
CROSS : 'CROSS' ;
DESC : 'DESC' ;
DISTINCT : 'DISTINCT' ;
DIV : 'DIV' ;
DROP : 'DROP' ;
ELSE : 'ELSE' ;
END : 'END' ;
ESCAPE : 'ESCAPE' ;
EXCEPT : 'EXCEPT' ;
EXISTS : 'EXISTS' ;
EXTRACT : 'EXTRACT' ;
FALSE : 'FALSE' ;
FIRST : 'FIRST' ;
FOR : 'FOR' ;
FROM : 'FROM' ;
FULL : 'FULL' ;
GROUP : 'GROUP' ;
HAVING : 'HAVING' ;
IF : 'IF' ;
IGNORE : 'IGNORE' ;
ILIKE : 'ILIKE' ;
IN : 'IN' ;
INNER : 'INNER' ;
INTERSECT : 'INTERSECT' ;
INTERVAL : 'INTERVAL' ;
IS : 'IS' ;
JOIN : 'JOIN' ;
LAST : 'LAST' ;
LATERAL : 'LATERAL' ;
LEADING : 'LEADING' ;
LEFT : 'LEFT' ;
LIKE : 'LIKE' ;
LIMIT : 'LIMIT' ;
MAP : 'MAP' ;
MINUS_SET : 'MINUS' ;
NATURAL : 'NATURAL' ;
NOT : 'NOT' ;
NULL : 'NULL' ;
NULLS : 'NULLS' ;
OFFSET : 'OFFSET' ;
ON : 'ON' ;
OR : 'OR' ;
ORDER : 'ORDER' ;
OUTER : 'OUTER' ;
REGEXP : 'REGEXP' ;
REPLACE : 'REPLACE' ;
RIGHT : 'RIGHT' ;
RLIKE : 'RLIKE' ;
SELECT : 'SELECT' ;
SEMI : 'SEMI' ;
SORT : 'SORT' ;
STRUCT : 'STRUCT' ;
SUBSTRING : 'SUBSTRING' ;
TEMP : 'TEMP' ;
TEMPORARY : 'TEMPORARY' ;
THEN : 'THEN' ;
TRAILING : 'TRAILING' ;
TRIM : 'TRIM' ;
TRUE : 'TRUE' ;
TRY_CAST : 'TRY_CAST' ;
UNION : 'UNION' ;
USING : 'USING' ;
VALUES : 'VALUES' ;
VIEW : 'VIEW' ;
WHEN : 'WHEN' ;
WHERE : 'WHERE' ;
WITH : 'WITH' ;

MINUS : '-' ;
WHOLE : DIGITS ;
NUMBER : DIGITS [LSY] | (DIGITS ('.' [0-9]*)? | '.' DIGITS) ('E' [-+]? DIGITS)? ([DF] | 'BD')? ;

STRING
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | '"' (~["\\] | '\\' . | '""')* '"'
    | 'R\'' ~'\''* '\''
    | 'R"' ~'"'* '"'
    ;

WORD : [A-Z0-9_]+ ;
QUOTED : '`' (~'`' | '``')* '`' ;
ARROW : '->' | '|>' ;
REMARK : ('--' ~[\r\n]* | '/*' .*? '*/') -> skip ;
SPACE : [ \t\r\n\f\u000B\u00A0]+ -> skip ;
OTHER : . ;

fragment DIGITS : [0-9]+ ;
