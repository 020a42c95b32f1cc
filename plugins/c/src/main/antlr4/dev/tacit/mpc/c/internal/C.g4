// Preprocessed C. It takes more than can be compiled, so that functions which nobody calls may hold anything.
grammar C;

// TypedefNames gives this kind to the identifiers that name types.
tokens { TypeName }

unit : (function | declaration | ';')* EOF ;
function : specifiers? declarator block ;
declaration
    : specifiers (variables+=variable (',' variables+=variable)*)? ';'
    | '_Static_assert' '(' assertion=expr (',' Text+)? ')' ';'
    ;
variable : declarator ('=' initializer)? ;
specifiers : parts+=specifier+ ;
specifier
    : word=('void' | 'char' | 'short' | 'int' | 'long' | 'float' | 'double' | 'signed' | 'unsigned' | '_Bool'
        | 'typedef' | 'static' | 'extern' | Qualifier | TypeName)                                  # Word
    | kind=('struct' | 'union') (tag=Name? open='{' members+=member* '}' | tag=Name)               # Aggregate
    | 'enum' (tag=Name? '{' items+=enumerator (',' items+=enumerator)* ','? '}' | tag=Name)        # Enumeration
    ;
member : specifiers (fields+=field (',' fields+=field)*)? ';' ;
field : declarator | declarator? ':' bits=expr ;
enumerator : name=Name ('=' value=expr)? ;
declarator : (stars+='*' Qualifier*)* (name=Name | '(' inner=declarator ')') suffixes+=suffix* ;
nameless
    : (stars+='*' Qualifier*)* '(' inner=nameless ')' suffixes+=suffix*
    | (stars+='*' Qualifier*)+ suffixes+=suffix*
    | suffixes+=suffix+
    ;
suffix
    : bracket='[' (Qualifier | 'static')* length=expr? ']'
    | '(' (parameters+=parameter (',' parameters+=parameter)* (',' more='...')?)? ')'
    ;
parameter : specifiers (declarator | nameless)? ;
typeName : specifiers nameless? ;
initializer : value=expr | braces ;
braces : '{' (items+=item (',' items+=item)* ','?)? '}' ;
item : (designators+=designator+ '=')? initializer ;
designator : '.' name=Name | '[' index=expr ']' ;

block : '{' items+=statement* '}' ;
statement
    : block                                                                                        # Nested
    | declaration                                                                                  # Declare
    | 'if' '(' test=sequence ')' then=statement ('else' otherwise=statement)?                      # If
    | 'switch' '(' test=sequence ')' block                                                         # Switch
    | ('case' value=expr | 'default') ':' body=statement                                           # Case
    | 'while' '(' test=sequence ')' body=statement                                                 # While
    | 'do' body=statement 'while' '(' test=sequence ')' ';'                                        # Do
    | 'for' '(' (declaration | first=sequence? ';') test=sequence? ';' step=sequence? ')' body=statement # For
    | 'break' ';'                                                                                  # Break
    | 'continue' ';'                                                                               # Continue
    | 'return' value=sequence? ';'                                                                 # Return
    | 'goto' Name ';'                                                                              # Goto
    | Name ':' body=statement                                                                      # Label
    | value=sequence? ';'                                                                          # Evaluate
    ;

sequence : parts+=expr (',' parts+=expr)* ;
expr
    : name=Name                                                                                    # Identifier
    | token=(Number | Character)                                                                   # Literal
    | pieces+=Text+                                                                                # Quoted
    | '(' inner=sequence ')'                                                                       # Group
    | '(' typeName ')' braces                                                                      # Compound
    | base=expr '[' index=sequence ']'                                                             # Subscript
    | callee=expr '(' (arguments+=expr (',' arguments+=expr)*)? ')'                                # Call
    | base=expr op=('.' | '->') name=Name                                                          # Access
    | operand=expr op=('++' | '--')                                                                # Postfix
    | 'sizeof' '(' typeName ')'                                                                    # SizeOfType
    | op=('++' | '--' | '+' | '-' | '!' | '~' | '*' | '&' | 'sizeof') operand=expr                 # Prefix
    | '(' typeName ')' operand=expr                                                                # Cast
    | left=expr op=('*' | '/' | '%') right=expr                                                    # Binary
    | left=expr op=('+' | '-') right=expr                                                          # Binary
    | left=expr op=('<<' | '>>') right=expr                                                        # Binary
    | left=expr op=('<' | '>' | '<=' | '>=') right=expr                                            # Binary
    | left=expr op=('==' | '!=') right=expr                                                        # Binary
    | left=expr op='&' right=expr                                                                  # Binary
    | left=expr op='^' right=expr                                                                  # Binary
    | left=expr op='|' right=expr                                                                  # Binary
    | left=expr op='&&' right=expr                                                                 # Logical
    | left=expr op='||' right=expr                                                                 # Logical
    | <assoc=right> test=expr '?' then=sequence ':' otherwise=expr                                 # Conditional
    | <assoc=right> left=expr
        op=('=' | '+=' | '-=' | '*=' | '/=' | '%=' | '<<=' | '>>=' | '&=' | '^=' | '|=') right=expr # Assignment
    ;

Qualifier : 'const' | 'volatile' | 'register' | 'auto' | '_Noreturn' | '__'? ('inline' | 'restrict') '__'? ;
Name : [a-zA-Z_$] [a-zA-Z_$0-9]* ;
Number : '.'? [0-9] ([eEpP] [+-] | [a-zA-Z_0-9.])* ;
Character : '\'' ('\\' . | ~['\\\n])+ '\'' ;
Text : '"' ('\\' . | ~["\\\n])* '"' ;
Directive : '#' ~[\n]* -> channel(HIDDEN) ;
Space : [ \t\r\n\f\u000b]+ -> skip ;
Stray : . ;
